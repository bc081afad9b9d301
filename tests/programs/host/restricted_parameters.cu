// Kernels whose parameters are __restrict__, in each form that a stub takes.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

__global__ void plain(int *__restrict__ out, const int *const __restrict__ in) { out[0] = *in + 1; }
template <class T> __global__ void twin(T *__restrict__ out, const T *const __restrict__ in) {
  out[1] = *in + 2;
}
template <class T> __global__ void twin(T *__restrict__ out) { out[2] = 3; }
__global__ void named(int *__restrict out) { out[3] = __builtin_FUNCTION()[0] == 'n'; }

int main() {
  int *out, *in, ten = 10, result[4];
  cudaMalloc(&out, sizeof result);
  cudaMalloc(&in, sizeof ten);
  cudaMemcpy(in, &ten, sizeof ten, cudaMemcpyHostToDevice);
  plain<<<1, 1>>>(out, in);
  twin<<<1, 1>>>(out, in);
  twin<<<1, 1>>>(out);
  named<<<1, 1>>>(out);
  cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
  printf("%d %d %d %d\n", result[0], result[1], result[2], result[3]);
}
