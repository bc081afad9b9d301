// The group of all threads of a launch.
#pragma once

#include "../grid.h"
#include "block.h"

#ifdef __CUTOCL_TRANSLATOR__
static __device__ unsigned cutocl_grid __asm__(CUTOCL_GRID_SYMBOL);
#endif

namespace __cutocl {

#ifdef __CUTOCL_TRANSLATOR__
__CUTOCL_ROW("cutocl_sync_grid", void meet_grid(unsigned *grid, int *error))
static __CUTOCL_FORWARD void sync_grid() { meet_grid(&cutocl_grid, &cutocl_fault.error); }
static __CUTOCL_FORWARD bool is_cooperative() { return cutocl_grid & CUTOCL_GRID_IS_COOPERATIVE; }
#else
__CUTOCL_ROW("", void sync_grid())
__CUTOCL_ROW("", bool is_cooperative())
#endif

}  // namespace __cutocl

namespace cooperative_groups {

class grid_group {
  typedef unsigned long long Count;

public:
  struct arrival_token {};

  __CUTOCL_GROUP_MEMBER bool is_valid() { return __cutocl::is_cooperative(); }
  __CUTOCL_GROUP_MEMBER void sync() { __cutocl::sync_grid(); }
  // All the waiting is done in the second half.
  __CUTOCL_GROUP_MEMBER arrival_token barrier_arrive() { return {}; }
  __device__ static void barrier_wait(arrival_token &&) { sync(); }

  __CUTOCL_GROUP_MEMBER Count num_blocks() { return Count(gridDim.x) * gridDim.y * gridDim.z; }
  __CUTOCL_GROUP_MEMBER Count block_rank() {
    return (Count(blockIdx.z) * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  __device__ static Count size() { return num_blocks() * thread_block::size(); }
  __CUTOCL_GROUP_MEMBER Count num_threads() { return size(); }
  __device__ static Count thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  __CUTOCL_GROUP_MEMBER dim3 block_index() { return thread_block::group_index(); }
  __CUTOCL_GROUP_MEMBER dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
  __CUTOCL_GROUP_MEMBER dim3 group_dim() { return dim_blocks(); }
  __CUTOCL_CLUSTERS(static dim3 dim_clusters())
  __CUTOCL_CLUSTERS(static dim3 cluster_index())
  __CUTOCL_CLUSTERS(static Count num_clusters())
  __CUTOCL_CLUSTERS(static Count cluster_rank())
  __CUTOCL_GROUP_MEMBER dim3 dim_threads() {
    return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
  }
  __CUTOCL_GROUP_MEMBER dim3 thread_index() {
    return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z);
  }
};

__CUTOCL_FORWARD grid_group this_grid() { return {}; }

}  // namespace cooperative_groups
