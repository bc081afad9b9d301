// Cooperative groups: the grid, the block, its tiles, and the threads that are active together.
#pragma once
#define _COOPERATIVE_GROUPS_H_

#ifdef __CUDACC__
#include "cutocl/groups/block.h"
#include "cutocl/groups/cluster.h"
#include "cutocl/groups/coalesced.h"
#include "cutocl/groups/grid.h"
#include "cutocl/groups/tile.h"

namespace cooperative_groups {

template <class Group> __CUTOCL_FORWARD void sync(const Group &group) { group.sync(); }
template <class Group> __CUTOCL_FORWARD void synchronize(const Group &group) { group.sync(); }

template <class Group>
__CUTOCL_FORWARD auto thread_rank(const Group &group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}

template <class Group>
__CUTOCL_FORWARD auto group_size(const Group &group) -> decltype(group.size()) {
  return group.size();
}

/// One thread of the group calls the function.
template <class Group, class Function, class... Arguments>
__device__ void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
  if (group.thread_rank() == 0)
    function(static_cast<Arguments &&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
__device__ auto invoke_one_broadcast(const Group &group, Function &&function,
                                     Arguments &&...arguments) ->
    typename std::decay<decltype(function(arguments...))>::type {
  typename std::decay<decltype(function(arguments...))>::type result{};
  if (group.thread_rank() == 0)
    result = function(static_cast<Arguments &&>(arguments)...);
  return group.shfl(result, 0);
}

}  // namespace cooperative_groups
#endif
