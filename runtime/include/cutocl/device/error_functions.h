// The relatives of erf that neither OpenCL nor the C library has, for the host and the device.
#pragma once

#include "math_extensions.h"

namespace __cutocl {

// exp(x * x) * erfc(x)
template <class T> __host__ __device__ T erfcx(T x) {
  if (x < 9) {
    const T square = x * x;
    const T product = exp(square) * erfc(x);
    return isinf(product) ? product : fma(product, fma(x, x, -square), product);
  }
  T fraction = x;  // Laplace's continued fraction
  for (int k = sizeof(T) == 4 ? 4 : 12; k > 0; --k)
    fraction = x + T(0.5) * k / fraction;
  return T(M_2_SQRTPI / 2) / fraction;
}

// Winitzki's estimate of |erfinv(x)| from log(1 - x * x), good to 0.4%.
template <class T> __host__ __device__ T estimate_erfinv(T logarithm) {
  const T middle = T(2 / (M_PI * 0.147)) + logarithm / 2;
  const T excess = -logarithm / T(0.147);
  const T root = sqrt(middle * middle + excess);
  return sqrt(middle > 0 ? excess / (root + middle) : root - middle);
}

// For |x| <= 3/4, by Halley's method, which triples the correct digits in each step.
template <class T> __host__ __device__ T central_erfinv(T x) {
  if (fabs(x) < T(1e-9))
    return T(1 / M_2_SQRTPI) * x;
  T y = copysign(estimate_erfinv(log1p(-x * x)), x);
  for (int step = sizeof(T) == 4 ? 1 : 2; step > 0; --step) {
    const T newton = (erf(y) - x) * exp(y * y) * T(1 / M_2_SQRTPI);
    y -= newton / (1 + y * newton);
  }
  return y;
}

// For x <= 1/4, by Halley's method on log(erfc), which is nearly a parabola and cannot underflow.
template <class T> __host__ __device__ T tail_erfcinv(T x) {
  if (x == 0)
    return T(INFINITY);
  const T logarithm = log(x);
  T y = estimate_erfinv(logarithm + log(2 - x));
  for (int step = sizeof(T) == 4 ? 1 : 2; step > 0; --step) {
    const T scaled = erfcx(y);
    const T slope = T(M_2_SQRTPI) / scaled;
    const T newton = (log(scaled) - fma(y, y, logarithm)) / slope;
    y += newton / (1 + newton * (slope / 2 - y));
  }
  return y;
}

template <class T> __host__ __device__ T erfinv(T x) {
  return fabs(x) <= T(0.75) ? central_erfinv(x) : copysign(tail_erfcinv(1 - fabs(x)), x);
}

template <class T> __host__ __device__ T erfcinv(T x) {
  if (x > T(0.25) && x < T(1.75))
    return central_erfinv(1 - x);
  return copysign(tail_erfcinv(x < 1 ? x : 2 - x), 1 - x);
}

template <class T> __host__ __device__ T normcdf(T x) {
  const T high = T(-M_SQRT1_2);  // and low, the rest of -1 / sqrt(2)
  const T low = T(sizeof(T) == 4 ? -1.2101617104478971e-8 : 4.8336466567264565e-17);
  const T z = high * x;
  const T result = erfc(z) / 2;
  // In the lower tail erfc magnifies the rounding error of z by 2 z.
  return z > 1 && z < 28 ? fma(result, -2 * z * (fma(high, x, -z) + low * x), result) : result;
}

template <class T> __host__ __device__ T normcdfinv(T x) {
  return T(-M_SQRT2) * erfcinv(2 * x) + 0;  // adding 0 turns -0 into 0
}

}  // namespace __cutocl

__CUTOCL_SPELLINGS(erfcx)
__CUTOCL_SPELLINGS(erfinv)
__CUTOCL_SPELLINGS(erfcinv)
__CUTOCL_SPELLINGS(normcdf)
__CUTOCL_SPELLINGS(normcdfinv)
