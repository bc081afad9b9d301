// Prefix sums over a tile or a coalesced group.
#pragma once

#ifdef __CUDACC__
#include "../cooperative_groups.h"
#include "../cutocl/groups/operators.h"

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

}  // namespace cooperative_groups
#endif
