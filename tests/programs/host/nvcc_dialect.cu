// What nvcc accepts, or nearly does, and Clang, left to itself, does not.
// flags: -std=c++14
// expected from: the program's arithmetic. With the three lines that it refuses mended, nvcc 13.0
// prints 16 and 4 for 116 and 104, as if `offset` were never set.
#include <cinttypes>
#include <cstdio>
#include <iostream>

int host_calls;
__host__ __device__ int noisy(int i) {
  std::cout << "host " << i + host_calls++ << "\n";
  return i;
}

__device__ int declared_for_device(int);
int declared_for_device(int i) { return i + 1; }
__host__ __device__ int declared_for_both(int);
int declared_for_both(int i) { return 2 * i; }
__global__ void compute(int *out);

struct Cell {
  int value;
  __device__ Cell() : value(-1) {}
  __host__ __device__ int doubled() const;
};
int Cell::doubled() const { return 2 * value; }

template <class T> __device__ int through_shared(int i) {
  __shared__ T cells[4];
  cells[threadIdx.x].value = i;
  __syncthreads();
  return cells[3 - threadIdx.x].doubled();
}

template <class T> struct Scale {
  template <int by> static __device__ T up(T x) { return x * by; }
  template <class U> __device__ U as(T x) const { return x; }
};

template <class T> __device__ int without_template_keyword(T x) {
  const Scale<T> scale;
  const int once = scale.as<int>(x);
  return Scale<T>::up<2>(x) - once;
}

extern __constant__ int offset;

void compute(int *out) {
  extern __shared__ int sized[4];
  register int i = threadIdx.x;
  const float narrowed[] = {i};
#pragma unroll
  sized[i] = declared_for_both(declared_for_device(narrowed[0]));
  out[i] = through_shared<Cell>(sized[i]) + without_template_keyword(offset);
#define DEFINED_IN_A_KERNEL 4
#pragma unroll
}

int main(int argc, char **) {
  int *out, result[argc + 3] = {}, hundred = 100;
  cudaMalloc(&out, 4 * sizeof(int));
  cudaMemcpyToSymbol(offset, &hundred, sizeof hundred);
  compute<<<1, DEFINED_IN_A_KERNEL, 4 * sizeof(int)>>>(out);
  cudaMemcpy(result, out, 4 * sizeof(int), cudaMemcpyDeviceToHost);
  noisy(declared_for_both(2));
  std::cout.flush();
  printf("%d %d %"PRId64"\n", result[0], result[3], int64_t(5));
}
