// A kernel that wants more registers than a block of 1024 leaves it must run all the same, because
// its __launch_bounds__ promise that.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
#include <vector>

const int kValues = 100;

__host__ __device__ unsigned churn(const unsigned *in, int rounds) {
  unsigned values[kValues];
#pragma unroll
  for (int i = 0; i < kValues; ++i)
    values[i] = in[i];
  for (int round = 0; round < rounds; ++round)
#pragma unroll
    for (int i = 0; i < kValues; ++i)
      values[i] = values[i] * 3 + values[(i + 37) % kValues];
  return values[0];
}

__global__ void __launch_bounds__(1024) crowded(const unsigned *in, unsigned *out, int rounds) {
  out[threadIdx.x] = churn(in + threadIdx.x, rounds);
}

int main() {
  std::vector<unsigned> in(1024 + kValues), out(1024);
  for (size_t i = 0; i < in.size(); ++i)
    in[i] = i * i;
  unsigned *device_in, *device_out;
  cudaMalloc(&device_in, in.size() * 4);
  cudaMalloc(&device_out, out.size() * 4);
  cudaMemcpy(device_in, in.data(), in.size() * 4, cudaMemcpyHostToDevice);
  int wrong = 0;
  for (int rounds = 1; rounds < 12; ++rounds) {
    crowded<<<1, 1024>>>(device_in, device_out, rounds);
    cudaMemcpy(out.data(), device_out, out.size() * 4, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 1024; ++i)
      wrong += out[i] != churn(&in[i], rounds);
  }
  printf("%s, %d wrong\n", cudaGetErrorName(cudaGetLastError()), wrong);
}
