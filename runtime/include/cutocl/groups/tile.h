// Tiles: runs of consecutive threads whose length is a power of two and known when compiling.
#pragma once

#include "block.h"
#include "shuffle.h"

namespace __cutocl {

/// The operations of a tile that lies within one warp.
template <unsigned Size> struct WarpTile {
  static constexpr unsigned kLowLanes = 0xffffffffu >> (32 - Size);

  __CUTOCL_GROUP_MEMBER unsigned __first_lane() { return Size == 32 ? 0 : lane() & (32 - Size); }
  __CUTOCL_GROUP_MEMBER unsigned __lanes() {
    return Size == 32 ? 0xffffffffu : kLowLanes << __first_lane();
  }

  __CUTOCL_GROUP_MEMBER void sync() { __syncwarp(__lanes()); }
  __CUTOCL_GROUP_MEMBER int any(int vote) { return __any_sync(__lanes(), vote); }
  __CUTOCL_GROUP_MEMBER int all(int vote) { return __all_sync(__lanes(), vote); }
  __CUTOCL_GROUP_MEMBER unsigned ballot(int vote) {
    return __ballot_sync(__lanes(), vote) >> __first_lane();
  }

  template <class T> __CUTOCL_GROUP_MEMBER T shfl(T value, int rank) {
    return __cutocl::shfl(__lanes(), value, rank, Size);
  }
  template <class T> __CUTOCL_GROUP_MEMBER T shfl_up(T value, unsigned delta) {
    return __cutocl::shfl_up(__lanes(), value, delta, Size);
  }
  template <class T> __CUTOCL_GROUP_MEMBER T shfl_down(T value, unsigned delta) {
    return __cutocl::shfl_down(__lanes(), value, delta, Size);
  }
  template <class T> __CUTOCL_GROUP_MEMBER T shfl_xor(T value, unsigned flipped) {
    return __cutocl::shfl_xor(__lanes(), value, flipped, Size);
  }
  template <class T> __CUTOCL_GROUP_MEMBER unsigned match_any(T value) {
    return __match_any_sync(__lanes(), value) >> __first_lane();
  }
  template <class T> __CUTOCL_GROUP_MEMBER unsigned match_all(T value, int &all_equal) {
    return __match_all_sync(__lanes(), value, &all_equal) >> __first_lane();
  }
};

/// The operations of a tile of several warps.
template <unsigned Size> struct WideTile {
  __CUTOCL_GROUP_MEMBER unsigned __lanes() { return 0; }
  __CUTOCL_GROUP_MEMBER void sync() { sync_group(0, Size); }

  /// Each warp gives the value of one lane. Returns `op` over those of the warps [begin, end) of
  /// the tile, or over the first of them if the range is empty.
  template <class T, class Op>
  __device__ static T __fold_warps(T value, unsigned giver, unsigned begin, unsigned end, Op op) {
    __shared__ typename std::aligned_storage<sizeof(T), alignof(T)>::type slots[32];
    T *given = reinterpret_cast<T *>(slots) + thread_rank() / Size * (Size / 32);
    if (lane() == giver)
      given[thread_rank() % Size / 32] = value;
    sync();
    value = given[begin];
    for (unsigned warp = begin + 1; warp < end; ++warp) {
      const T next = given[warp];
      value = op(value, next);
    }
    sync();
    return value;
  }

  /// All threads must name the same rank.
  template <class T> __device__ static T shfl(T value, unsigned rank) {
    return __fold_warps(value, rank % 32, rank % Size / 32, 0, [](T first, T) { return first; });
  }
  __device__ static int any(int vote) {
    return __fold_warps(WarpTile<32>::any(vote), 0, 0, Size / 32,
                        [](int a, int b) { return a | b; });
  }
  __device__ static int all(int vote) { return !any(!vote); }
};

}  // namespace __cutocl

namespace cooperative_groups {

template <unsigned Size, class Parent = void>
class thread_block_tile : public std::conditional<(Size <= 32), __cutocl::WarpTile<Size>,
                                                  __cutocl::WideTile<Size>>::type {
  static_assert(Size > 0 && Size <= 1024 && (Size & (Size - 1)) == 0,
                "the size of a tile must be a power of two");

public:
  __device__ thread_block_tile(unsigned index, unsigned count) : index(index), count(count) {}
  template <class Other>
  __device__ thread_block_tile(const thread_block_tile<Size, Other> &tile)
      : index(tile.meta_group_rank()), count(tile.meta_group_size()) {}

  __CUTOCL_GROUP_MEMBER constexpr unsigned size() { return Size; }
  __CUTOCL_GROUP_MEMBER constexpr unsigned num_threads() { return Size; }
  __CUTOCL_GROUP_MEMBER unsigned thread_rank() { return __cutocl::thread_rank() % Size; }
  __CUTOCL_FORWARD unsigned meta_group_rank() const { return index; }
  __CUTOCL_FORWARD unsigned meta_group_size() const { return count; }

  __device__ operator thread_group() const { return {this->__lanes(), Size, thread_rank()}; }

private:
  unsigned index;  // among the tiles of the parent
  unsigned count;
};

template <unsigned Size, class Parent>
__device__ thread_block_tile<Size> tiled_partition(const Parent &parent) {
  return {unsigned(parent.thread_rank()) / Size, (unsigned(parent.size()) + Size - 1) / Size};
}

__device__ inline thread_block_tile<1> this_thread() {
  return tiled_partition<1>(this_thread_block());
}

}  // namespace cooperative_groups
