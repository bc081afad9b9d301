// A faulty form of tile_sum: nothing keeps a thread from refilling the tile while others read it.
// One warp in lock-step hides that. cutocl warns, and adds the barrier.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

const int count = 128;

__global__ void distance_sums(const int *points, int *sums) {
  extern __shared__ int tile[];
  const int own = blockIdx.x * blockDim.x + threadIdx.x;
  int sum = 0;
  for (int start = 0; start < count; start += blockDim.x) {
    tile[threadIdx.x] = points[start + threadIdx.x];
    __syncthreads();
    for (int k = 0; k < blockDim.x; ++k) sum += abs(points[own] - tile[k]);
  }
  sums[own] = sum;
}

int main() {
  int host[count], *points, *sums;
  for (int i = 0; i < count; ++i) host[i] = (7 * i * i + i) % 499;
  cudaMalloc(&points, sizeof host);
  cudaMalloc(&sums, sizeof host);
  cudaMemcpy(points, host, sizeof host, cudaMemcpyHostToDevice);
  distance_sums<<<count / 32, 32, 32 * sizeof(int)>>>(points, sums);
  cudaMemcpy(host, sums, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", host[0], host[45], host[count - 1]);
}
