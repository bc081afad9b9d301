// A grid barrier beside what lesser devices emulate, printing, and a block that fails.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: least
#include <cassert>
#include <cooperative_groups.h>
#include <cstdio>
#include <cuda/atomic>
namespace cg = cooperative_groups;

constexpr int kBlocks = 6, kThreads = 1024, kCount = kBlocks * kThreads;

struct Buffers {
  double *sides[2];
  unsigned long long total;
};

// Stored pointers, doubles, a wide atomic, and more shared memory than many devices have.
__global__ void smooth(Buffers *buffers, int steps) {
  __shared__ double tile[5][kThreads];
  const cg::grid_group grid = cg::this_grid();
  const int i = grid.thread_rank();
  for (int step = 0; step < steps; ++step) {
    const double *in = buffers->sides[step % 2];
    tile[step][threadIdx.x] = (in[i] + in[(i + kThreads + 1) % kCount]) / 2;
    buffers->sides[1 - step % 2][i] = tile[step][threadIdx.x];
    grid.sync();
  }
  double sum = 0;
  for (int step = 0; step < steps; ++step)
    sum += tile[step][kThreads - 1 - threadIdx.x] * (i % 3);
  atomicAdd(&buffers->total, (unsigned long long)(sum * 1e6));
  grid.sync();
  if (i == kCount - 1)
    printf("total %llu\n", buffers->total);
}

// Barriers of the program's own in the same kernel: by libcu++, and by PTX.
__global__ void mixed(unsigned *counts) {
  cuda::atomic_ref<unsigned, cuda::thread_scope_device> first(counts[0]);
  if (threadIdx.x == 0) {
    first.fetch_add(1, cuda::memory_order_release);
    while (first.load(cuda::memory_order_acquire) < gridDim.x) {
    }
  }
  cg::this_grid().sync();
  if (threadIdx.x == 33) {
    asm volatile("red.release.gpu.global.add.u32 [%0], 1;" ::"l"(counts + 1) : "memory");
    for (unsigned seen = 0; seen < gridDim.x;)
      asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(seen) : "l"(counts + 1) : "memory");
    atomicAdd(counts + 2, counts[0]);
  }
}

__global__ void one_fails(unsigned *counts) {
  for (int round = 0; counts[3] == 0; ++round) {
    assert(blockIdx.x != 4 || round < 2);
    cg::this_grid().sync();
  }
}

int main() {
  Buffers *buffers;
  cudaMallocManaged(&buffers, sizeof *buffers);
  for (double *&side : buffers->sides)
    cudaMallocManaged(&side, kCount * sizeof(double));
  for (int i = 0; i < kCount; ++i)
    buffers->sides[0][i] = i * i % 1009;
  buffers->total = 0;
  int steps = 5;
  void *arguments[] = {&buffers, &steps};
  cudaLaunchCooperativeKernel(smooth, kBlocks, kThreads, arguments);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));

  unsigned *counts, sum = 0;
  cudaMalloc(&counts, 16);
  cudaMemset(counts, 0, 16);
  arguments[0] = &counts;
  cudaLaunchCooperativeKernel(mixed, 20, 64, arguments);
  cudaMemcpy(&sum, counts + 2, sizeof sum, cudaMemcpyDeviceToHost);
  printf("%u\n", sum);
  cudaLaunchCooperativeKernel(one_fails, 20, 64, arguments);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
