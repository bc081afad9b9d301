// Reductions over a tile or a coalesced group. Every thread of the group gets the result.
#pragma once

#ifdef __CUDACC__
#include "scan.h"

namespace cooperative_groups {

template <unsigned Size, class Parent, class T, class Op>
__device__ typename std::enable_if<(Size <= 32), T>::type
reduce(const thread_block_tile<Size, Parent> &tile, T value, Op op) {
  for (unsigned offset = Size / 2; offset > 0; offset /= 2)
    value = op(value, tile.shfl_xor(value, offset));
  return value;
}

template <unsigned Size, class Parent, class T, class Op>
__device__ typename std::enable_if<(Size > 32), T>::type
reduce(const thread_block_tile<Size, Parent> &tile, T value, Op op) {
  return tile.__fold_warps(reduce(tiled_partition<32>(tile), value, op), 0, 0, Size / 32, op);
}

template <class T, class Op> __device__ T reduce(const coalesced_group &group, T value, Op op) {
  return group.shfl(inclusive_scan(group, value, op), group.size() - 1);
}

// These are finished when they return.
template <class Group, class Atomic, class T, class Op>
__device__ void reduce_update_async(const Group &group, Atomic &&atomic, T value, Op op) {
  const typename std::decay<Atomic>::type::value_type total = reduce(group, value, op);
  if (group.thread_rank() == 0)
    __cutocl::fetch_and_apply(atomic, total, op);
}

template <class Group, class Atomic, class T, class Op>
__device__ auto reduce_store_async(const Group &group, Atomic &&atomic, T value, Op op)
    -> decltype(atomic.store(value)) {
  value = reduce(group, value, op);
  if (group.thread_rank() == 0)
    atomic.store(value, cuda::memory_order_relaxed);
}

template <class Group, class Result, class T, class Op>
__device__ void reduce_store_async(const Group &group, Result *result, T value, Op op) {
  value = reduce(group, value, op);
  if (group.thread_rank() == 0)
    *result = value;
}

}  // namespace cooperative_groups
#endif
