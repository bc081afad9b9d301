// A 16-bit format's scalar and pair types; see format.inc.

namespace __cutocl {
namespace __Format {

// The device has faster forms of these, in runtime/device.

__CUTOCL_BUILTIN("cutocl_" __FORMAT_NAME "_to_float")
__CUTOCL_BOTH float widen(unsigned short bits) { return widen_short_float(bits, __FRACTION_BITS); }

__CUTOCL_BUILTIN("cutocl_" __FORMAT_NAME "_from_float")
__CUTOCL_BOTH unsigned short narrow(float x) {
  return round_to_short_float(x, __FRACTION_BITS, 'n');
}

__CUTOCL_BUILTIN("cutocl_" __FORMAT_NAME "2_from_floats")
__CUTOCL_BOTH unsigned narrow_pair(float low, float high) {
  return narrow(low) | (unsigned)narrow(high) << 16;
}

}  // namespace __Format
}  // namespace __cutocl

#define __CUTOCL_CONSTRUCT(T, value)                                                               \
  __host__ __device__ __Scalar(T x) : __x(__cutocl::__Format::narrow(value)) {}

#define __CUTOCL_CONVERT(T)                                                                        \
  __host__ __device__ operator T() const {                                                         \
    return __cutocl::saturate_whole<T>(__cutocl::__Format::widen(__x));                            \
  }

#define __CUTOCL_CONVERT_BOTH_WAYS(T)                                                              \
  __CUTOCL_CONSTRUCT(T, __cutocl::round_to_odd(x))                                                 \
  __CUTOCL_CONVERT(T)

struct __Scalar {
  unsigned short __x;

  __Scalar() = default;
  __host__ __device__ constexpr __Scalar(const __RAW() & raw) : __x(raw.x) {}
  __host__ __device__ operator __RAW()() const volatile { return __RAW(){__x}; }

  // A template, so that it is a worse match than the copy assignment for everything else.
  template <class = void> __host__ __device__ void operator=(const __Scalar &other) volatile {
    __x = other.__x;
  }

#ifndef __NO_CONVERSIONS
  __CUTOCL_CONSTRUCT(float, x)
  __CUTOCL_CONSTRUCT(double, __cutocl::round_to_odd(x))
  template <class T, class = typename std::enable_if<std::is_same<T, __Other>::value>::type>
  explicit __CUTOCL_CONSTRUCT(T, (float)x)

      __host__ __device__
      operator float() const {
    return __cutocl::__Format::widen(__x);
  }
  __host__ __device__ constexpr operator bool() const { return (__x & 0x7fff) != 0; }
  __CUTOCL_CONVERT(char)
  __CUTOCL_CONVERT(signed char)
  __CUTOCL_CONVERT(unsigned char)
  __CUTOCL_CONVERT_BOTH_WAYS(short)
  __CUTOCL_CONVERT_BOTH_WAYS(unsigned short)
  __CUTOCL_CONVERT_BOTH_WAYS(int)
  __CUTOCL_CONVERT_BOTH_WAYS(unsigned)
  __CUTOCL_CONVERT_BOTH_WAYS(long)
  __CUTOCL_CONVERT_BOTH_WAYS(unsigned long)
  __CUTOCL_CONVERT_BOTH_WAYS(long long)
  __CUTOCL_CONVERT_BOTH_WAYS(unsigned long long)
#endif
};

struct __align__(4) __Pair {
  __Scalar x, y;

  __Pair() = default;
  __host__ __device__ constexpr __Pair(const __Scalar &low, const __Scalar &high)
      : x(low), y(high) {}
  __host__ __device__ __Pair(const __RAW(2) & raw) : x(__RAW(){raw.x}), y(__RAW(){raw.y}) {}
  __host__ __device__ operator __RAW(2)() const { return __RAW(2){x.__x, y.__x}; }
};

namespace __cutocl {
namespace __Format {

// Through a union a pair stays in one register.
union PairBits {
  __Pair pair;
  unsigned word;
};

__CUTOCL_BOTH unsigned pack(__Pair pair) {
  PairBits bits;
  bits.pair = pair;
  return bits.word;
}

__CUTOCL_BOTH __Pair unpack(unsigned word) {
  PairBits bits;
  bits.word = word;
  return bits.pair;
}

}  // namespace __Format
}  // namespace __cutocl
