// What the translator calls for a Clang builtin __builtin_X that has no device function ::X, and
// for the C++ library's own host functions.
#pragma once

#include "integer_intrinsics.h"
#include "math_extensions.h"
#include "system.h"

#ifdef __CUTOCL_TRANSLATOR__
namespace __cutocl {
namespace builtins {

#define __CUTOCL_BIT_COUNTS(suffix, T, wide)                                                       \
  __CUTOCL_FORWARD int clz##suffix(unsigned T x) { return __clz##wide(x); }                        \
  __CUTOCL_FORWARD int ctz##suffix(unsigned T x) { return __ffs##wide(x) - 1; }                    \
  __CUTOCL_FORWARD int ffs##suffix(T x) { return __ffs##wide(x); }                                 \
  __CUTOCL_FORWARD int popcount##suffix(unsigned T x) { return __popc##wide(x); }                  \
  __CUTOCL_FORWARD int parity##suffix(unsigned T x) { return __popc##wide(x) & 1; }

__CUTOCL_BIT_COUNTS(, int, )
__CUTOCL_BIT_COUNTS(l, long, ll)
__CUTOCL_BIT_COUNTS(ll, long long, ll)

__CUTOCL_FORWARD unsigned short bswap16(unsigned short x) { return __nv_bswap16(x); }
__CUTOCL_FORWARD unsigned bswap32(unsigned x) { return __nv_bswap32(x); }
__CUTOCL_FORWARD unsigned long bswap64(unsigned long x) { return __nv_bswap64(x); }

__CUTOCL_FORWARD void trap() { __trap(); }
__CUTOCL_FORWARD void abort() { __trap(); }

// A library may declare this itself, with either type of pointer.
__CUTOCL_FORWARD void __assertfail(const char *text, const char *file, unsigned line,
                                   const char *function, size_t) {
  fail_assertion(text, file, line, function);
}
__CUTOCL_FORWARD void __assertfail(const void *text, const void *file, unsigned line,
                                   const void *function, size_t) {
  fail_assertion((const char *)text, (const char *)file, line, (const char *)function);
}

// Where at(), value(), std::get and the like would throw, a kernel traps.
__CUTOCL_FORWARD void __throw_out_of_range_fmt(const char *, size_t, size_t) { __trap(); }
__CUTOCL_FORWARD void __throw_out_of_range_fmt(const char *, const char *, size_t, size_t) {
  __trap();
}
__CUTOCL_FORWARD void __throw_bad_optional_access() { __trap(); }
__CUTOCL_FORWARD void __throw_bad_variant_access(bool) { __trap(); }
__CUTOCL_FORWARD void __throw_bad_variant_access(const char *) { __trap(); }

__CUTOCL_ROW("pown", float powif(float, int))
__CUTOCL_ROW("pown", double powi(double, int))

#define __CUTOCL_CLASSIFY(T)                                                                       \
  inline __device__ int fpclassify(int not_a_number, int infinite, int normal, int subnormal,      \
                                   int zero, T x) {                                                \
    if (!::isfinite(x))                                                                            \
      return ::isnan(x) ? not_a_number : infinite;                                                 \
    return ::isnormal(x) ? normal : x == 0 ? zero : subnormal;                                     \
  }

__CUTOCL_CLASSIFY(float)
__CUTOCL_CLASSIFY(double)

inline __device__ void *memmove(void *to, const void *from, size_t size) {
  if ((size_t)to <= (size_t)from)
    return ::memcpy(to, from, size);
  while (size-- > 0)
    ((unsigned char *)to)[size] = ((const unsigned char *)from)[size];
  return to;
}

inline __device__ int memcmp(const void *a, const void *b, size_t size) {
  for (size_t i = 0; i < size; ++i)
    if (const int difference = ((const unsigned char *)a)[i] - ((const unsigned char *)b)[i])
      return difference;
  return 0;
}

inline __device__ void *memchr(const void *bytes, int wanted, size_t size) {
  for (size_t i = 0; i < size; ++i)
    if (((const unsigned char *)bytes)[i] == (unsigned char)wanted)
      return (unsigned char *)bytes + i;
  return 0;
}

inline __device__ size_t strlen(const char *text) {
  size_t size = 0;
  while (text[size] != 0)
    ++size;
  return size;
}

}  // namespace builtins
}  // namespace __cutocl
#endif
