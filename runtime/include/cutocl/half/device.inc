// The functions of a 16-bit format that only device code may call; see format.inc.

namespace __cutocl {
namespace __Format {

__CUTOCL_ROW("cutocl_" __FORMAT_NAME "_fma",
             unsigned short fma(unsigned short, unsigned short, unsigned short))
__CUTOCL_ROW("cutocl_" __FORMAT_NAME "2_fma", unsigned fma2(unsigned, unsigned, unsigned))
__CUTOCL_ROW("cutocl_atomic_add_" __FORMAT_NAME "_{space}",
             unsigned short atomic_add(unsigned short *, unsigned short))
__CUTOCL_ROW("cutocl_atomic_add_" __FORMAT_NAME "2_{space}",
             unsigned atomic_add(unsigned *, unsigned))

}  // namespace __Format
}  // namespace __cutocl

inline __device__ __Scalar __hfma(__Scalar a, __Scalar b, __Scalar c) {
  return __CUTOCL_FROM_BITS(__cutocl::__Format::fma(a.__x, b.__x, c.__x));
}

inline __device__ __Pair __hfma2(__Pair a, __Pair b, __Pair c) {

  return __cutocl::__Format::unpack(__cutocl::__Format::fma2(
      __cutocl::__Format::pack(a), __cutocl::__Format::pack(b), __cutocl::__Format::pack(c)));
}

#define __CUTOCL_CLAMPED_FMA(T, count, zero)                                                       \
  __CUTOCL_FORWARD T __hfma##count##_sat(T a, T b, T c) {                                          \
    return __cutocl::saturate(__hfma##count(a, b, c));                                             \
  }                                                                                                \
  __CUTOCL_FORWARD T __hfma##count##_relu(T a, T b, T c) {                                         \
    return __hmax##count##_nan(__hfma##count(a, b, c), zero(0));                                   \
  }

__CUTOCL_CLAMPED_FMA(__Scalar, , __CUTOCL_FROM_BITS)
__CUTOCL_CLAMPED_FMA(__Pair, 2, __cutocl::__Format::unpack)

// a b + c as complex numbers.
inline __device__ __Pair __hcmadd(__Pair a, __Pair b, __Pair c) {
  return __CUTOCL_PAIR_OF(__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)),
                          __hfma(a.y, b.x, __hfma(a.x, b.y, c.y)));
}

#define __CUTOCL_THROUGH_FLOAT(name, function)                                                     \
  inline __device__ __Scalar h##name(__Scalar a) {                                                 \
    return __CUTOCL_FROM_FLOAT(function(__CUTOCL_TO_FLOAT(a)));                                    \
  }                                                                                                \
  inline __device__ __Pair h2##name(__Pair a) {                                                    \
    return __CUTOCL_PAIR_OF(h##name(a.x), h##name(a.y));                                           \
  }

__CUTOCL_THROUGH_FLOAT(ceil, ceilf)
__CUTOCL_THROUGH_FLOAT(cos, cosf)
__CUTOCL_THROUGH_FLOAT(exp, expf)
__CUTOCL_THROUGH_FLOAT(exp10, exp10f)
__CUTOCL_THROUGH_FLOAT(exp2, exp2f)
__CUTOCL_THROUGH_FLOAT(floor, floorf)
__CUTOCL_THROUGH_FLOAT(log, logf)
__CUTOCL_THROUGH_FLOAT(log10, log10f)
__CUTOCL_THROUGH_FLOAT(log2, log2f)
__CUTOCL_THROUGH_FLOAT(rcp, __frcp_rn)
__CUTOCL_THROUGH_FLOAT(rint, rintf)
__CUTOCL_THROUGH_FLOAT(rsqrt, rsqrtf)
__CUTOCL_THROUGH_FLOAT(sin, sinf)
__CUTOCL_THROUGH_FLOAT(sqrt, sqrtf)
__CUTOCL_THROUGH_FLOAT(tanh, tanhf)
__CUTOCL_THROUGH_FLOAT(tanh_approx, __tanhf)
__CUTOCL_THROUGH_FLOAT(trunc, truncf)

// Templates, as in atomics.h, so that a program's own definitions win.

template <class = void> __CUTOCL_FORWARD __Scalar atomicAdd(__Scalar *address, __Scalar value) {
  return __CUTOCL_FROM_BITS(__cutocl::__Format::atomic_add(&address->__x, value.__x));
}

template <class = void> __CUTOCL_FORWARD __Pair atomicAdd(__Pair *address, __Pair value) {
  return __cutocl::__Format::unpack(
      __cutocl::__Format::atomic_add((unsigned *)address, __cutocl::__Format::pack(value)));
}

#define __CUTOCL_SHORT_SHUFFLE(name, Lane)                                                         \
  __CUTOCL_FORWARD __Scalar name##_sync(unsigned mask, __Scalar a, Lane lane, int width = 32) {    \
    return __CUTOCL_FROM_BITS(name##_sync(mask, (unsigned)a.__x, lane, width));                    \
  }                                                                                                \
  __CUTOCL_FORWARD __Pair name##_sync(unsigned mask, __Pair a, Lane lane, int width = 32) {        \
    return __cutocl::__Format::unpack(                                                             \
        name##_sync(mask, __cutocl::__Format::pack(a), lane, width));                              \
  }                                                                                                \
  __CUTOCL_FORWARD __Scalar name(__Scalar a, Lane lane, int width = 32) {                          \
    return __CUTOCL_FROM_BITS(name((unsigned)a.__x, lane, width));                                 \
  }                                                                                                \
  __CUTOCL_FORWARD __Pair name(__Pair a, Lane lane, int width = 32) {                              \
    return __cutocl::__Format::unpack(name(__cutocl::__Format::pack(a), lane, width));             \
  }

__CUTOCL_SHORT_SHUFFLE(__shfl, int)
__CUTOCL_SHORT_SHUFFLE(__shfl_up, unsigned)
__CUTOCL_SHORT_SHUFFLE(__shfl_down, unsigned)
__CUTOCL_SHORT_SHUFFLE(__shfl_xor, int)
