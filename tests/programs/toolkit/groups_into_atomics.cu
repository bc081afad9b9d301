// Tiles and coalesced groups reduce and scan into atomics.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>
#include <cuda/atomic>
namespace cg = cooperative_groups;

template <class Group> __device__ void use(const Group &group, int *totals, int *slots) {
  const int t = threadIdx.x;
  cuda::atomic_ref<int, cuda::thread_scope_device> sum(totals[0]), most(totals[1]), first(totals[2]), last(totals[3]);
  cg::reduce_update_async(group, sum, t, cg::plus<int>());
  cg::reduce_update_async(group, most, t * 37 % 101, cg::greater<int>());
  cg::reduce_store_async(group, totals + 4, 1 << t % 4, cg::bit_or<int>());
  ++slots[cg::exclusive_scan_update(group, first, 2)];
  slots[200 + cg::inclusive_scan_update(group, last, 1)] += 10;
}

__global__ void run(int *totals, int *slots, int kind) {
  const cg::thread_block block = cg::this_thread_block();
  if (kind == 0)
    use(cg::tiled_partition<8>(block), totals, slots);
  else if (kind == 1)
    use(cg::tiled_partition<64>(block), totals, slots);
  else if (threadIdx.x % 3 == 0)
    use(cg::coalesced_threads(), totals, slots);
}

int main() {
  int *memory;
  cudaMallocManaged(&memory, 400 * sizeof *memory);
  for (int kind = 0; kind < 3; ++kind) {
    cudaMemset(memory, 0, 400 * sizeof *memory);
    run<<<1, 64>>>(memory, memory + 5, kind);
    cudaDeviceSynchronize();
    unsigned sum = 0;
    for (int i = 5; i < 400; ++i)
      sum = sum * 31 + memory[i];
    printf("%d %d %d %d %d %u\n", memory[0], memory[1], memory[2], memory[3], memory[4], sum);
  }
}
