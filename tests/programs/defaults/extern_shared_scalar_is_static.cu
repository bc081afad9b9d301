// expected from: nvcc 13.0 on an NVIDIA GPU
// Without -rdc, nvcc gives an extern __shared__ scalar storage of its own, apart from the dynamic array.
#include <cstdio>
extern __shared__ int total;
extern __shared__ int values[];
__global__ void sum(int *out) {
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  values[threadIdx.x] = 100 + threadIdx.x;
  __syncthreads();
  if (threadIdx.x == 0) {
    for (int i = 7; i >= 0; i--) total += values[i];
    out[0] = total;
    out[1] = values[0];
  }
}
int main() {
  int *d, h[2];
  cudaMalloc(&d, sizeof h);
  sum<<<1, 8, 8 * sizeof(int)>>>(d);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  printf("%d %d\n", h[0], h[1]);  // 828 100
}
