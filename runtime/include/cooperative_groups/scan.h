// Prefix sums over a tile or a coalesced group.
#pragma once

#ifdef __CUDACC__
#include "../cooperative_groups.h"
#include "../cutocl/groups/operators.h"
#include <cuda/atomic>

namespace __cutocl {

template <unsigned Size, class Group, class T, class Op>
__device__ T scan_lanes(const Group &group, T value, Op op) {
  for (unsigned delta = 1; delta < Size; delta *= 2) {
    const T below = group.shfl_up(value, delta);
    if (group.thread_rank() >= delta)
      value = op(value, below);
  }
  return value;
}

/// Combines the value into the atomic, and returns what was there.
template <class Atomic, class T>
__device__ T fetch_and_apply(Atomic &atomic, T value, cooperative_groups::plus<T>) {
  return atomic.fetch_add(value, cuda::memory_order_relaxed);
}

template <class Atomic, class T, class Op>
__device__ T fetch_and_apply(Atomic &atomic, T value, Op op) {
  T old = atomic.load(cuda::memory_order_relaxed);
  while (!atomic.compare_exchange_strong(old, op(old, value), cuda::memory_order_relaxed)) {
  }
  return old;
}

/// Gives each thread what the atomic held before the last of them added the group's `total`.
template <class Group, class Atomic, class T, class Op>
__device__ T update_by_last(const Group &group, Atomic &atomic, T total, Op op) {
  const unsigned last = group.size() - 1;
  return group.shfl(group.thread_rank() == last ? fetch_and_apply(atomic, total, op) : total, last);
}

}  // namespace __cutocl

namespace cooperative_groups {

template <class T, class Op = plus<T>>
__device__ T inclusive_scan(const coalesced_group &group, T value, Op op = Op()) {
  return __cutocl::scan_lanes<32>(group, value, op);
}

template <unsigned Size, class Parent, class T, class Op = plus<T>>
__device__ typename std::enable_if<(Size <= 32), T>::type
inclusive_scan(const thread_block_tile<Size, Parent> &tile, T value, Op op = Op()) {
  return __cutocl::scan_lanes<Size>(tile, value, op);
}

template <unsigned Size, class Parent, class T, class Op = plus<T>>
__device__ typename std::enable_if<(Size > 32), T>::type
inclusive_scan(const thread_block_tile<Size, Parent> &tile, T value, Op op = Op()) {
  value = inclusive_scan(tiled_partition<32>(tile), value, op);
  const unsigned warp = tile.thread_rank() / 32;
  const T before = tile.__fold_warps(value, 31, 0, warp, op);
  return warp == 0 ? value : op(value, before);
}

template <class Group, class T, class Op = plus<T>>
__device__ auto exclusive_scan(const Group &group, T value, Op op = Op())
    -> decltype(group.shfl_up(value, 1)) {
  const T before = group.shfl_up(inclusive_scan(group, value, op), 1);
  return group.thread_rank() == 0 ? T{} : before;
}

template <unsigned Size, class Parent, class T, class Op = plus<T>>
__device__ typename std::enable_if<(Size > 32), T>::type
exclusive_scan(const thread_block_tile<Size, Parent> &tile, T value, Op op = Op()) {
  const thread_block_tile<32> warp = tiled_partition<32>(tile);
  value = inclusive_scan(warp, value, op);
  const T before = tile.__fold_warps(value, 31, 0, warp.meta_group_rank(), op);
  value = warp.shfl_up(value, 1);
  if (warp.thread_rank() == 0)
    return warp.meta_group_rank() == 0 ? T{} : before;
  return warp.meta_group_rank() == 0 ? value : op(value, before);
}

template <class Group, class Atomic, class T = typename std::decay<Atomic>::type::value_type,
          class Op = plus<T>>
__device__ T inclusive_scan_update(const Group &group, Atomic &&atomic,
                                   typename std::decay<T>::type value, Op op = Op()) {
  value = inclusive_scan(group, value, op);
  return op(__cutocl::update_by_last(group, atomic, value, op), value);
}

template <class Group, class Atomic, class T = typename std::decay<Atomic>::type::value_type,
          class Op = plus<T>>
__device__ T exclusive_scan_update(const Group &group, Atomic &&atomic,
                                   typename std::decay<T>::type value, Op op = Op()) {
  const T before = exclusive_scan(group, value, op);
  const bool is_first = group.thread_rank() == 0;
  const T old = __cutocl::update_by_last(group, atomic, is_first ? value : op(before, value), op);
  return is_first ? old : op(old, before);
}

}  // namespace cooperative_groups
#endif
