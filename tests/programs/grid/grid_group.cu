// grid_group: its indices, and its barrier in helpers, in halves, and among other meetings.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: rusticl
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cstdio>
#include <vector>
namespace cg = cooperative_groups;

// Each thread takes the value of one in another block.
template <class Group> __device__ unsigned exchange(const Group &group, unsigned *all, unsigned own) {
  all[group.thread_rank()] = own;
  group.sync();
  const unsigned other = all[(group.thread_rank() * 7 + group.size() / 2) % group.size()];
  cg::sync(group);
  return other;
}

__global__ void in_three_dimensions(unsigned *all, unsigned *out) {
  const cg::grid_group grid = cg::this_grid();
  unsigned history[5] = {unsigned(grid.block_rank() * 1000 + grid.thread_index().y)};
  for (unsigned *at = history; at != history + 4; ++at)
    at[1] = exchange(grid, all, at[0] * 3 + grid.num_blocks()) + grid.dim_blocks().z;
  out[grid.thread_rank()] = history[4] ^ history[threadIdx.x % 4] ^ grid.is_valid();
}

// Shared memory lasts across the barrier, and the loop ends by what all blocks have found.
__global__ void until_all_agree(unsigned *sums, unsigned *out) {
  extern __shared__ unsigned values[];
  const cg::grid_group grid = cg::this_grid();
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  values[threadIdx.x] = grid.thread_rank() * 37 % 1001;
  unsigned round = 0;
  do {
    const unsigned sum = cg::reduce(warp, values[threadIdx.x] /= 2, cg::plus<unsigned>());
    if (warp.thread_rank() == 0)
      atomicAdd(&sums[round], sum);
    auto token = grid.barrier_arrive();
    const unsigned opposite = values[blockDim.x - 1 - threadIdx.x];
    grid.barrier_wait(std::move(token));
    out[grid.thread_rank()] += opposite + sums[round];
    __syncthreads();
  } while (sums[round++] != 0);
}

// Blocks meet from different places, one warp has left, and one block does the work in between.
__global__ void from_different_places(unsigned *all, unsigned *out) {
  const cg::grid_group grid = cg::this_grid();
  if (threadIdx.x >= 32)
    return;
  all[blockIdx.x * 32 + threadIdx.x] = blockIdx.x + threadIdx.x;
  if (blockIdx.x == gridDim.x - 1) {
    grid.sync();
    for (unsigned block = 1; block < gridDim.x; ++block)
      all[block * 32 + threadIdx.x] += all[(block - 1) * 32 + threadIdx.x];
    grid.sync();
  } else {
    for (int i = 0; i < 2; ++i)
      grid.sync();
  }
  out[grid.thread_rank()] = all[blockIdx.x * 32 + 31 - threadIdx.x];
}

void run(const char *name, void (*kernel)(unsigned *, unsigned *), dim3 grid, dim3 block) {
  const size_t threads = block.x * block.y * block.z;
  std::vector<unsigned> result(threads * grid.x * grid.y * grid.z);
  const size_t bytes = result.size() * sizeof(unsigned);
  unsigned *all, *out;
  cudaMalloc(&all, bytes);
  cudaMalloc(&out, bytes);
  cudaMemset(all, 0, bytes);
  cudaMemset(out, 0, bytes);
  void *arguments[] = {&all, &out};
  cudaLaunchCooperativeKernel(kernel, grid, block, arguments, threads * sizeof(unsigned));
  cudaMemcpy(result.data(), out, bytes, cudaMemcpyDeviceToHost);
  unsigned hash = 0;
  for (const unsigned value : result)
    hash = hash * 31 + value;
  printf("%s: %u, %s\n", name, hash, cudaGetErrorName(cudaGetLastError()));
  cudaFree(all);
  cudaFree(out);
}

int main() {
  run("three dimensions", in_three_dimensions, dim3(3, 2, 4), dim3(7, 5, 2));
  run("until all agree", until_all_agree, 100, 128);
  run("different places", from_different_places, 11, 64);
  run("one block", from_different_places, 1, 64);
}
