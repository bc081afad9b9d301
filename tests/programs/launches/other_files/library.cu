#include "library.cuh"

static __device__ int calls;

static __global__ void mark(int *out) { *out = 2; }

__device__ void launch_own_mark(int *out) { mark<<<1, 1>>>(out); }

template <class T> __global__ void scale(T *values, T by) { values[threadIdx.x] *= by; }
template __global__ void scale(int *, int);

__global__ void call_back(int *out) {
  if (atomicAdd(&calls, 1) == 0)
    answer<<<1, 1>>>(out);
}

int count_calls() {
  int count = 0;
  cudaMemcpyFromSymbol(&count, calls, sizeof count);
  return count;
}
