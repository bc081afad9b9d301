// Groups of any lanes of one warp, and the partitions that are worked out at run time.
#pragma once

#include "block.h"
#include "shuffle.h"

namespace __cutocl {

/// The mask without its lowest `count` lanes.
__device__ inline unsigned drop_lanes(unsigned lanes, unsigned count) {
  for (; count > 0 && lanes != 0; --count)
    lanes &= lanes - 1;
  return lanes;
}

/// The `size` lanes of the mask that share a tile with the one of this rank.
__device__ inline unsigned tile_lanes(unsigned lanes, unsigned rank, unsigned size) {
  lanes = drop_lanes(lanes, rank / size * size);
  return lanes & ~drop_lanes(lanes, size);
}

}  // namespace __cutocl

namespace cooperative_groups {

class coalesced_group {
public:
  __device__ explicit coalesced_group(unsigned lanes, unsigned index = 0, unsigned count = 1)
      : lanes(lanes), index(index), count(count) {}

  __CUTOCL_FORWARD unsigned __lanes() const { return lanes; }
  __CUTOCL_FORWARD unsigned size() const { return __popc(lanes); }
  __CUTOCL_FORWARD unsigned num_threads() const { return __popc(lanes); }
  __CUTOCL_FORWARD unsigned thread_rank() const {
    return __popc(lanes & ((1u << __cutocl::lane()) - 1));
  }
  __CUTOCL_FORWARD unsigned meta_group_rank() const { return index; }
  __CUTOCL_FORWARD unsigned meta_group_size() const { return count; }

  __CUTOCL_FORWARD void sync() const { __syncwarp(lanes); }
  __CUTOCL_FORWARD int any(int vote) const { return __any_sync(lanes, vote); }
  __CUTOCL_FORWARD int all(int vote) const { return __all_sync(lanes, vote); }
  __device__ unsigned ballot(int vote) const { return by_rank(__ballot_sync(lanes, vote)); }

  /// A thread that names a rank outside the group keeps its own value.
  template <class T> __device__ T shfl(T value, unsigned rank) const {
    const unsigned source =
        rank < size() ? __ffs(__cutocl::drop_lanes(lanes, rank)) - 1 : __cutocl::lane();
    return __cutocl::shfl(lanes, value, source, 32);
  }
  template <class T> __device__ T shfl_up(T value, int delta) const {
    return shfl(value, thread_rank() - delta);
  }
  template <class T> __device__ T shfl_down(T value, int delta) const {
    return shfl(value, thread_rank() + delta);
  }
  template <class T> __device__ unsigned match_any(T value) const {
    return by_rank(__match_any_sync(lanes, value));
  }
  template <class T> __device__ unsigned match_all(T value, int &all_equal) const {
    return by_rank(__match_all_sync(lanes, value, &all_equal));
  }

  __device__ operator thread_group() const { return {lanes, size(), thread_rank()}; }

private:
  /// Moves each lane's bit to the place of its rank.
  __device__ unsigned by_rank(unsigned bits) const {
    unsigned packed = 0;
    for (unsigned rest = lanes, rank = 0; rest != 0; rest &= rest - 1, ++rank)
      packed |= unsigned((bits & rest & -rest) != 0) << rank;
    return packed;
  }

  unsigned lanes;
  unsigned index;  // among the groups that the parent was split into
  unsigned count;
};

__device__ inline coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

/// `size` is a power of two, at most 32.
__device__ inline thread_group tiled_partition(const thread_group &parent, unsigned size) {
  const unsigned rest = parent.count - parent.rank / 32 * 32;
  const unsigned whole = parent.lanes != 0 ? parent.lanes : rest < 32 ? (1u << rest) - 1 : ~0u;
  const unsigned lanes = __cutocl::tile_lanes(whole, parent.rank % 32, size);
  return {lanes, unsigned(__popc(lanes)), parent.rank % size};
}

__device__ inline coalesced_group tiled_partition(const coalesced_group &parent, unsigned size) {
  return coalesced_group(__cutocl::tile_lanes(parent.__lanes(), parent.thread_rank(), size),
                         parent.thread_rank() / size, (parent.size() + size - 1) / size);
}

template <class Group> __device__ coalesced_group binary_partition(const Group &parent, bool vote) {
  const unsigned votes = __ballot_sync(parent.__lanes(), vote);
  return coalesced_group(vote ? votes : parent.__lanes() & ~votes, vote, 2);
}

template <class Group, class Label>
__device__ coalesced_group labeled_partition(const Group &parent, Label label) {
  const unsigned lanes = __match_any_sync(parent.__lanes(), (unsigned long long)label);
  const unsigned first = lanes & -lanes;
  const unsigned leaders = __ballot_sync(parent.__lanes(), first == 1u << __cutocl::lane());
  return coalesced_group(lanes, __popc(leaders & (first - 1)), __popc(leaders));
}

}  // namespace cooperative_groups
