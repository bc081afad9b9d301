// The groups that have no warp operations: the block, and a group of any kind.
#pragma once

#include "../../cuda_runtime.h"

// A member that leaves no trace in the output.
#define __CUTOCL_GROUP_MEMBER __CUTOCL_EXPAND __device__ static

namespace __cutocl {

// Waits for the lanes in the mask, or with a mask of 0 for so many consecutive threads.
__CUTOCL_ROW("cutocl_sync_group", void sync_group(unsigned, unsigned))

}  // namespace __cutocl

namespace cooperative_groups {

/// Every other group but the grid converts to it.
class thread_group {
public:
  /// `lanes` is 0 for a group that is not part of a warp.
  __device__ thread_group(unsigned lanes, unsigned size, unsigned rank)
      : lanes(lanes), count(size), rank(rank) {}

  __CUTOCL_FORWARD void sync() const { __cutocl::sync_group(lanes, count); }
  __CUTOCL_FORWARD unsigned long long size() const { return count; }
  __CUTOCL_FORWARD unsigned long long num_threads() const { return count; }
  __CUTOCL_FORWARD unsigned long long thread_rank() const { return rank; }

private:
  friend __device__ thread_group tiled_partition(const thread_group &, unsigned);

  unsigned lanes;
  unsigned count;
  unsigned rank;
};

class thread_block {
public:
  struct arrival_token {};

  __CUTOCL_GROUP_MEMBER void sync() { __syncthreads(); }
  __CUTOCL_GROUP_MEMBER unsigned size() { return __cutocl::block_size(); }
  __CUTOCL_GROUP_MEMBER unsigned num_threads() { return __cutocl::block_size(); }
  __CUTOCL_GROUP_MEMBER unsigned thread_rank() { return __cutocl::thread_rank(); }
  __CUTOCL_GROUP_MEMBER dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  __CUTOCL_GROUP_MEMBER dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
  __CUTOCL_GROUP_MEMBER dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
  __CUTOCL_GROUP_MEMBER dim3 group_dim() { return dim_threads(); }

  // All the waiting is done in the second half.
  __CUTOCL_GROUP_MEMBER arrival_token barrier_arrive() { return {}; }
  __device__ static void barrier_wait(arrival_token &&) { __syncthreads(); }

  __device__ operator thread_group() const { return {0, size(), thread_rank()}; }
};

/// Tiles of several warps bring their own shared memory, so this holds nothing.
template <unsigned MaxBlockSize = 1024> struct block_tile_memory {};

__CUTOCL_FORWARD thread_block this_thread_block() { return {}; }

template <unsigned MaxBlockSize>
__CUTOCL_FORWARD thread_block this_thread_block(block_tile_memory<MaxBlockSize> &) {
  return {};
}

}  // namespace cooperative_groups
