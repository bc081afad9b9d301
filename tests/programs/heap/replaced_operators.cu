// A program's own global operators serve its device code, and leave the host's alone.
// expected from: the sum of 0 to 39, and 40 calls of each operator; nvcc's build aborts on the host
#include <cstdio>
#include <vector>

__device__ int bytes_asked, times_freed;

__device__ void *operator new(size_t size) {
  atomicAdd(&bytes_asked, (int)size);
  return malloc(size);
}

__device__ void operator delete(void *memory) noexcept {
  atomicAdd(&times_freed, 1);
  free(memory);
}

__global__ void churn(double *sum) {
  double *value = new double(threadIdx.x);
  atomicAdd(sum, *value);
  delete value;
}

__global__ void show(const double *sum) { printf("%g %d %d\n", *sum, bytes_asked, times_freed); }

int main() {
  const std::vector<double> zero(1);
  double *sum;
  cudaMalloc(&sum, sizeof *sum);
  cudaMemcpy(sum, zero.data(), sizeof *sum, cudaMemcpyHostToDevice);
  churn<<<1, 40>>>(sum);
  show<<<1, 1>>>(sum);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
