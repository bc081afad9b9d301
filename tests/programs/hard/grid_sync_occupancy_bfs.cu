// A cooperative grid sized from occupancy runs breadth-first search until a level is empty.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cooperative_groups.h>
#include <cstdio>
#include <vector>
namespace cg = cooperative_groups;
constexpr int N = 3001;
__host__ __device__ int edge(int v, int k) { return (v * (2 + 3 * k) + k * k + 1) % N; }
__device__ int queue[N], levelSize[N + 1] = {1};

__global__ void bfs(int *level) {
  cg::grid_group grid = cg::this_grid();
  for (int depth = 0, start = 0, size; (size = levelSize[depth]) > 0; start += size, ++depth) {
    for (int q = grid.thread_rank(); q < size; q += grid.size())
      for (int k = 0; k < 3; ++k) {
        int w = edge(queue[start + q], k);
        if (atomicCAS(&level[w], -1, depth + 1) == -1) queue[start + size + atomicAdd(&levelSize[depth + 1], 1)] = w;
      }
    grid.sync();
  }
}

int main() {
  std::vector<int> want(N, -1), got(N), order{0};
  want[0] = 0;
  int *d, perSm = 0, sms = 0;
  cudaMalloc(&d, 4 * N);
  cudaMemcpy(d, want.data(), 4 * N, cudaMemcpyHostToDevice);
  cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&perSm, bfs, 128, 0);
  void *args[] = {&d};
  printf("launch %s\n", cudaGetErrorName(cudaLaunchCooperativeKernel((void *)bfs, perSm * sms, 128, args)));
  cudaMemcpy(got.data(), d, 4 * N, cudaMemcpyDeviceToHost);
  for (size_t q = 0; q < order.size(); ++q)
    for (int k = 0; k < 3; ++k)
      if (int w = edge(order[q], k); want[w] < 0) want[w] = want[order[q]] + 1, order.push_back(w);
  unsigned sum = 0, bad = 0;
  for (int i = 0; i < N; ++i) sum = sum * 31 + got[i], bad += got[i] != want[i];
  printf("checksum %u mismatches %u\n", sum, bad);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  return 0;
}
