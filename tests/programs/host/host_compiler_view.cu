// Kernels see the macros and layouts that the host compiler sees.
// flags: -Xcompiler -fopenmp
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

#if defined(__clang__) || __GNUC__ < 5
#define COMPILER 1
#else
#define COMPILER 2
#endif

#define SHOWN(...) __VA_ARGS__; puts(#__VA_ARGS__)

struct Wide {
  long double unused;
  int value;
};

template <int threads> __global__ void fill(int *out, int compiler) {
  out[0] = COMPILER == compiler;
  out[1] = threads;
  out[2] = sizeof(Wide);
}

int main() {
  int *out, result[3];
  cudaMalloc(&out, sizeof result);
#ifdef _OPENMP
  SHOWN(fill<8><<<1, 1>>>(out, COMPILER));
#endif
  cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", result[0], result[1], result[2] == sizeof(Wide));
}
