// One kernel template, for any element type, block size and operation. Each instance that the
// program launches becomes an OpenCL kernel with a readable name.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
#include <vector>

struct Sum {
  template <class T> __device__ T operator()(T a, T b) const { return a + b; }
};

struct Largest {
  template <class T> __device__ T operator()(T a, T b) const { return a > b ? a : b; }
};

// Reduces n values, none of them negative, with one block.
template <class T, int Threads, class Op>
__global__ void reduce(const T *__restrict__ in, T *out, int n) {
  __shared__ T partial[Threads];
  const int t = threadIdx.x;
  Op op;
  T value = 0;
  for (int i = t; i < n; i += Threads) value = op(value, in[i]);
  partial[t] = value;
  __syncthreads();

  // Half of the threads drop out at each step.
  for (int width = Threads / 2; width > 0; width /= 2) {
    if (t < width) partial[t] = op(partial[t], partial[t + width]);
    __syncthreads();
  }
  if (t == 0) *out = partial[0];
}

template <int Threads, class Op, class T> T reduce_on_device(const std::vector<T> &values) {
  T *in, *out, result;
  cudaMalloc(&in, values.size() * sizeof(T));
  cudaMalloc(&out, sizeof(T));
  cudaMemcpy(in, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  reduce<T, Threads, Op><<<1, Threads>>>(in, out, values.size());
  cudaMemcpy(&result, out, sizeof(T), cudaMemcpyDeviceToHost);
  cudaFree(in);
  cudaFree(out);
  return result;
}

int main() {
  std::vector<int> counts;
  std::vector<float> levels;
  for (int i = 1; i <= 1000; ++i) {
    counts.push_back(i);
    levels.push_back(i * 37 % 1009 / 4.0f);
  }
  printf("sum %d\n", reduce_on_device<256, Sum>(counts));
  printf("largest %.2f\n", reduce_on_device<64, Largest>(levels));
}
