// expected from: nvcc 13.0 on an NVIDIA GPU
// nvcc does not assume that pointers to different types are apart, and CUDA code relies on that.
// ISO C++ leaves these accesses undefined; nvcc's PTX keeps each load after the store before it.
#include <cstdio>

__global__ void negate(float *values, int written, int flipped, float *result) {
  values[written] = 1.0f;
  reinterpret_cast<unsigned *>(values)[flipped] |= 0x80000000u;
  *result = values[written];
}

__global__ void fill_in_pairs(unsigned pair, int shift, int *result) {
  __shared__ __align__(4) short halves[64];
  const int own = 2 * threadIdx.x + shift;
  halves[own] = 7;
  reinterpret_cast<unsigned *>(halves)[threadIdx.x] = pair;
  result[threadIdx.x] = halves[own];
}

int main() {
  float *values, *real, real_result;
  int *whole, whole_result;
  cudaMalloc(&values, 16 * sizeof(float));
  cudaMalloc(&real, sizeof(float));
  cudaMalloc(&whole, 32 * sizeof(int));
  negate<<<1, 1>>>(values, 2, 2, real);
  fill_in_pairs<<<1, 32>>>(0x00050003u, 1, whole);
  cudaMemcpy(&real_result, real, sizeof real_result, cudaMemcpyDeviceToHost);
  cudaMemcpy(&whole_result, whole, sizeof whole_result, cudaMemcpyDeviceToHost);
  std::printf("%g %d\n", real_result, whole_result);
}
