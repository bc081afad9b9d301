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

}  // namespace cooperative_groups
#endif
