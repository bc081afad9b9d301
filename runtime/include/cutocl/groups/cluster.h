// The group of a cluster's blocks, which is an error only where a kernel reaches it.
#pragma once

#include "block.h"

namespace cooperative_groups {

class cluster_group {
public:
  struct arrival_token {};

  __CUTOCL_CLUSTERS(static void sync())
  __CUTOCL_CLUSTERS(static arrival_token barrier_arrive())
  __CUTOCL_CLUSTERS(static void barrier_wait(arrival_token && = {}))
  __CUTOCL_CLUSTERS(static unsigned size())
  __CUTOCL_CLUSTERS(static unsigned num_threads())
  __CUTOCL_CLUSTERS(static unsigned thread_rank())
  __CUTOCL_CLUSTERS(static unsigned num_blocks())
  __CUTOCL_CLUSTERS(static unsigned block_rank())
  __CUTOCL_CLUSTERS(static dim3 block_index())
  __CUTOCL_CLUSTERS(static dim3 thread_index())
  __CUTOCL_CLUSTERS(static dim3 dim_blocks())
  __CUTOCL_CLUSTERS(static dim3 dim_threads())
  __CUTOCL_CLUSTERS(static unsigned query_shared_rank(const void *))
  template <class T> __CUTOCL_CLUSTERS(static T *map_shared_rank(T *, int))
};

__CUTOCL_CLUSTERS(cluster_group this_cluster())

}  // namespace cooperative_groups
