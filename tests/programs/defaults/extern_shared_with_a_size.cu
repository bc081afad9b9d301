// expected from: nvcc 13.0 on an NVIDIA GPU
// An extern __shared__ variable whose size is known has storage of its own; the others share the launch's.
#include <cstdio>
struct Range { int low; double high; };
extern __shared__ Range range;
extern __shared__ int sized[4];
extern __shared__ int pair[2];
extern __shared__ int rows[][2];
extern __shared__ int values[];
namespace inner { extern __shared__ int count; }

__device__ void set_local(int value) { extern __shared__ int local; local = value; }
template <class T> __device__ T &only() { extern __shared__ T one; return one; }

__global__ void with_dynamic(int *out) {
  extern __shared__ int local;
  range = {1, 2};
  sized[0] = 3;
  pair[0] = 4;
  inner::count = 5;
  set_local(6);
  only<float>() = 7;
  values[0] = 8;
  rows[1][0] = 9;
  __syncthreads();
  const int seen[] = {range.low, int(range.high), sized[0], pair[0], inner::count, local,
                      int(only<float>()), rows[0][0], values[2], sizeof sized};
  for (int i = 0; i < 10; i++) out[i] = seen[i];
}

__global__ void without_dynamic(int *out) {
  sized[threadIdx.x] = 10 * threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = sized[3 - threadIdx.x];
}

int main() {
  int *d, h[14];
  cudaMalloc(&d, sizeof h);
  with_dynamic<<<1, 1, 4 * sizeof(int)>>>(d);
  without_dynamic<<<1, 4>>>(d + 10);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  for (int value : h) printf("%d ", value);
  printf("\n");
}
