// The depth of recursion follows cudaLimitStackSize, and going beyond it is an error.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

__device__ unsigned descend(unsigned n) { return n == 0 ? 1 : descend(n - 1) * 3 % 10007 + n; }
__global__ void measure(unsigned *out, unsigned depth) { out[threadIdx.x] = descend(depth + threadIdx.x); }

int main() {
  unsigned *out;
  cudaMallocManaged(&out, 40 * sizeof *out);
  const auto attempt = [&](unsigned depth) {
    measure<<<1, 40>>>(out, depth);
    if (cudaDeviceSynchronize() == cudaSuccess)
      printf("depth %u: %u %u\n", depth, out[0], out[39]);
    else
      printf("depth %u fails\n", depth);
  };
  attempt(10);
  printf("%s\n", cudaGetErrorName(cudaDeviceSetLimit(cudaLimitStackSize, 1 << 20)));
  printf("%s\n", cudaGetErrorName(cudaDeviceSetLimit(cudaLimitStackSize, 64 << 10)));
  size_t limit = 0;
  cudaDeviceGetLimit(&limit, cudaLimitStackSize);
  printf("%zu\n", limit);
  attempt(3000);
  attempt(1000000);
}
