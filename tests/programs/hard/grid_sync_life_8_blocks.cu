// Eight cooperative blocks play Life on a torus, swapping buffers after grid.sync() in a loop.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cooperative_groups.h>
#include <cstdio>
#include <cstring>
namespace cg = cooperative_groups;
constexpr int S = 40, N = S * S;
__host__ __device__ int fate(const int *b, int i) {
  int n = -b[i];
  for (int k = 0; k < 9; ++k) n += b[(i / S + S - 1 + k / 3) % S * S + (i + S - 1 + k % 3) % S];
  return n == 3 || (n == 2 && b[i]);
}

__global__ void life(int *now, int *next, int steps) {
  cg::grid_group grid = cg::this_grid();
  for (int s = 0; s < steps; ++s) {
    for (int i = grid.thread_rank(); i < N; i += grid.size()) next[i] = fate(now, i);
    grid.sync();
    int *old = now;
    now = next, next = old;
  }
}

int main() {
  int h[N], next[N], got[N], *a, *b, steps = 14;
  for (int i = 0; i < N; ++i) h[i] = i * i % 103 < 38;
  cudaMalloc(&a, sizeof h);
  cudaMalloc(&b, sizeof h);
  cudaMemcpy(a, h, sizeof h, cudaMemcpyHostToDevice);
  void *args[] = {&a, &b, &steps};
  printf("launch %s\n", cudaGetErrorName(cudaLaunchCooperativeKernel((void *)life, 8, 64, args)));
  cudaMemcpy(got, a, sizeof h, cudaMemcpyDeviceToHost);
  for (int s = 0; s < steps; ++s) {
    for (int i = 0; i < N; ++i) next[i] = fate(h, i);
    memcpy(h, next, sizeof h);
  }
  unsigned sum = 0, bad = 0;
  for (int i = 0; i < N; ++i) sum = sum * 31 + got[i], bad += got[i] != h[i];
  printf("checksum %u mismatches %u\n", sum, bad);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  return 0;
}
