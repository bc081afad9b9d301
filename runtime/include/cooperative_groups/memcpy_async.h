// Copies that a group makes together. They are finished when the group next waits.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

template <class Group, class T>
__device__ void memcpy_async(const Group &group, T *to, size_t to_count, const T *from,
                             size_t from_count) {
  const size_t count = to_count < from_count ? to_count : from_count;
  for (size_t i = group.thread_rank(); i < count; i += group.size())
    to[i] = from[i];
}

template <class Group, class T>
__device__ void memcpy_async(const Group &group, T *to, const T *from, size_t bytes) {
  const size_t count = bytes / sizeof(T);
  memcpy_async(group, to, count, from, count);
  const size_t rest = bytes % sizeof(T);
  memcpy_async(group, (char *)(to + count), rest, (const char *)(from + count), rest);
}

template <class Group> __device__ void wait(const Group &group) { group.sync(); }

template <unsigned Stage, class Group> __device__ void wait_prior(const Group &group) {
  group.sync();
}

}  // namespace cooperative_groups
