// Bessel functions, which OpenCL lacks. On the host, J and Y are the C library's.
#pragma once

#include "math_extensions.h"

namespace __cutocl {

// From here on the asymptotic series reach full precision before they diverge.
template <class T> __host__ __device__ constexpr T bessel_limit() {
  return sizeof(T) == 4 ? 9 : 19;
}

// The ratio of term k to term k - 1 in Hankel's expansions, apart from its sign.
template <class T> __host__ __device__ T hankel_ratio(int order, int k, T x) {
  return (4 * order * order - (2 * k - 1) * (2 * k - 1)) / (8 * k * x);
}

// I0 and I1.
template <class T> __host__ __device__ T modified_bessel(int order, T signed_x) {
  const T x = fabs(signed_x);
  T sum = 1;
  if (x < bessel_limit<T>()) {
    for (int k = 12 + (int)(1.25f * x); k > 0; --k)
      sum = 1 + sum * x / (4 * k * (k + order)) * x;
    return order == 0 ? sum : sum * signed_x / 2;
  }
  for (int k = 2 * (int)bessel_limit<T>(); k > 0; --k)
    sum = 1 - sum * hankel_ratio(order, k, x);
  const T root = exp(x / 2);  // exp(x) overflows before the result does
  const T result = isinf(x) ? x : root * (sum * rsqrt(T(2 * M_PI) * x)) * root;
  return order == 0 ? result : copysign(result, signed_x);
}

template <class T> __host__ __device__ T cyl_bessel_i0(T x) { return modified_bessel(0, x); }
template <class T> __host__ __device__ T cyl_bessel_i1(T x) { return modified_bessel(1, x); }

}  // namespace __cutocl

__CUTOCL_SPELLINGS(cyl_bessel_i0)
__CUTOCL_SPELLINGS(cyl_bessel_i1)

#ifdef __CUTOCL_TRANSLATOR__
namespace __cutocl {

template <class T> struct Bessel {
  T j, y;
};

// Order 0 or 1 at a large x.
template <class T> __device__ Bessel<T> hankel_expansion(int order, T x) {
  if (isinf(x))
    return Bessel<T>{0, 0};
  T p = 1, q = 0;  // the series p + i q, by Horner's rule
  for (int k = 2 * (int)bessel_limit<T>(); k > 0; --k) {
    const T ratio = hankel_ratio(order, k, x);
    const T previous = p;
    p = 1 - q * ratio;
    q = previous * ratio;
  }
  T cosine;
  const T sine = cl::sincos(x, &cosine);
  // The cosine and sine of x - (2 order + 1) pi / 4, times sqrt(2).
  const T c = order == 0 ? cosine + sine : sine - cosine;
  const T s = order == 0 ? sine - cosine : -sine - cosine;
  const T scale = T(M_2_SQRTPI / 2) * rsqrt(x);
  return Bessel<T>{scale * (p * c - q * s), scale * (p * s + q * c)};
}

// Order 0 or 1 at a moderate x: Miller's downward recurrence for J, and Neumann's series in the
// same terms for Y.
template <class T> __device__ Bessel<T> miller_recurrence(int order, T x) {
  T even = T(1e-20), odd = 0, total = 0, even_series = 0, odd_series = 0;
  for (int k = (int)(x / 2 + (sizeof(T) == 4 ? 3 : 5) * cbrt(x)) + 3; k > 0; --k) {
    const T weight = T(k % 2 ? -1 : 1) / k;
    const T above = odd;
    total += 2 * even;
    even_series += weight * even;
    odd = 4 * k * even / x - odd;
    odd_series += weight * (odd - above);
    even = (4 * k - 2) * odd / x - even;
  }
  total += even;
  const T logarithm = log(x / 2) + T(0.57721566490153286);
  if (order == 0)
    return Bessel<T>{even / total, T(M_2_PI) * (logarithm * even - 2 * even_series) / total};
  return Bessel<T>{odd / total, T(M_2_PI) * ((logarithm * odd + odd_series) - even / x) / total};
}

// Order 0 or 1 at x >= 0.
template <class T> __device__ Bessel<T> low_order_bessel(int order, T x) {
  if (x < T(sizeof(T) == 4 ? 5e-5 : 1e-9)) {
    const T y0 = T(M_2_PI) * (log(x) + T(0.57721566490153286 - M_LN2));
    return order == 0 ? Bessel<T>{1, y0} : Bessel<T>{x / 2, T(-M_2_PI) / x};
  }
  return x < bessel_limit<T>() ? miller_recurrence(order, x) : hankel_expansion(order, x);
}

// Upward from orders 0 and 1, which is stable for Y, and for J while the order is below x.
template <class T> __device__ T raise_bessel_order(int order, T x, T lower, T current) {
  for (int k = 1; k < order && !isinf(current); ++k) {
    const T next = 2 * k * current / x - lower;
    lower = current;
    current = next;
  }
  return current;
}

// J of an order above x, from the ratios J(k) / J(k - 1), which cannot overflow.
template <class T> __device__ T high_order_j(int order, T x, T j0, T j1) {
  T ratio = 0, product = 1;
  for (int k = order + 20 + (int)(8 * cbrt(x)); k > 1; --k) {
    ratio = x / (2 * k - x * ratio);
    if (k <= order)
      product *= ratio;
  }
  return product * (fabs(j1) > fabs(j0) ? j1 : j0 * x / (2 - x * ratio));
}

template <class T> __device__ T bessel_j(int order, T signed_x) {
  if (order < 0 || isnan(signed_x))
    return T(NAN);
  const T x = fabs(signed_x);
  T result = low_order_bessel(order != 0, x).j;
  if (order > 1) {
    const T j0 = low_order_bessel(0, x).j;
    result =
        order < x ? raise_bessel_order(order, x, j0, result) : high_order_j(order, x, j0, result);
  }
  return order % 2 && signbit(signed_x) ? -result : result;
}

template <class T> __device__ T bessel_y(int order, T x) {
  if (order < 0 || !(x >= 0))
    return T(NAN);
  const T low = low_order_bessel(order != 0, fabs(x)).y;
  return order > 1 ? raise_bessel_order(order, x, low_order_bessel(0, x).y, low) : low;
}

}  // namespace __cutocl

#define __CUTOCL_BESSEL(kind, T, f)                                                                \
  __CUTOCL_FORWARD T kind##0##f(T x) { return __cutocl::bessel_##kind(0, x); }                     \
  __CUTOCL_FORWARD T kind##1##f(T x) { return __cutocl::bessel_##kind(1, x); }                     \
  __CUTOCL_FORWARD T kind##n##f(int order, T x) { return __cutocl::bessel_##kind(order, x); }

__CUTOCL_BESSEL(j, float, f)
__CUTOCL_BESSEL(j, float, )
__CUTOCL_BESSEL(j, double, )
__CUTOCL_BESSEL(y, float, f)
__CUTOCL_BESSEL(y, float, )
__CUTOCL_BESSEL(y, double, )
#endif
