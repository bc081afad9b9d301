// The copies that a barrier or a pipeline awaits. Each is finished when it returns.
#pragma once

#include "../../cooperative_groups/memcpy_async.h"
#include "std.h"

namespace cuda {

template <size_t Alignment> struct aligned_size_t {
  __host__ __device__ explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {}
  __host__ __device__ constexpr operator size_t() const { return value; }
  size_t value;
};

template <class Size, class Awaiter>
__device__ void memcpy_async(void *to, const void *from, Size bytes, Awaiter &) {
  memcpy(to, from, bytes);
}

template <size_t Alignment, class Awaiter>
__device__ void memcpy_async(void *to, const void *from, aligned_size_t<Alignment> bytes,
                             Awaiter &) {
  typedef typename ::std::conditional<
      Alignment % 16 == 0, uint4,
      typename ::std::conditional<Alignment % 4 == 0, unsigned, char>::type>::type Unit;
  for (size_t i = 0; i < bytes.value / sizeof(Unit); ++i)
    ((Unit *)to)[i] = ((const Unit *)from)[i];
}

template <class Group, class T, class Size, class Awaiter>
__device__ void memcpy_async(const Group &group, T *to, const T *from, Size bytes, Awaiter &) {
  cooperative_groups::memcpy_async(group, to, from, size_t(bytes));
}

template <class Group, class Size, class Awaiter>
__device__ void memcpy_async(const Group &group, void *to, const void *from, Size bytes,
                             Awaiter &) {
  cooperative_groups::memcpy_async(group, (char *)to, (const char *)from, size_t(bytes));
}

}  // namespace cuda
