// Uniform deviates in (0, 1], mapped from each generator's integers as cuRAND maps them.
#pragma once

#include "mrg32k3a.h"
#include "philox.h"
#include "xorwow.h"

namespace __cutocl {

constexpr float kUnit32 = 1.0f / (1ULL << 32);
constexpr double kUnit53 = 1.0 / (1ULL << 53);

__CUTOCL_BOTH float uniform_from(unsigned bits) { return bits * kUnit32 + kUnit32 / 2; }

__CUTOCL_BOTH double uniform_from(unsigned low, unsigned high) {
  return (low ^ (unsigned long long)high << 21) * kUnit53 + kUnit53 / 2;
}

}  // namespace __cutocl

__CUTOCL_BOTH float curand_uniform(curandStateXORWOW *state) {
  return __cutocl::uniform_from(curand(state));
}

__CUTOCL_BOTH double curand_uniform_double(curandStateXORWOW *state) {
  const unsigned low = curand(state);
  return __cutocl::uniform_from(low, curand(state));
}

__CUTOCL_BOTH float curand_uniform(curandStatePhilox4_32_10 *state) {
  return __cutocl::uniform_from(curand(state));
}

__CUTOCL_BOTH float4 curand_uniform4(curandStatePhilox4_32_10 *state) {
  const uint4 bits = curand4(state);
  return make_float4(__cutocl::uniform_from(bits.x), __cutocl::uniform_from(bits.y),
                     __cutocl::uniform_from(bits.z), __cutocl::uniform_from(bits.w));
}

__CUTOCL_BOTH double curand_uniform_double(curandStatePhilox4_32_10 *state) {
  return (curand(state) + 1.0) * __cutocl::kUnit32;
}

__CUTOCL_BOTH double2 curand_uniform2_double(curandStatePhilox4_32_10 *state) {
  const uint4 bits = curand4(state);
  return make_double2(__cutocl::uniform_from(bits.x, bits.y),
                      __cutocl::uniform_from(bits.z, bits.w));
}

__CUTOCL_BOTH double4 curand_uniform4_double(curandStatePhilox4_32_10 *state) {
  const double2 first = curand_uniform2_double(state), second = curand_uniform2_double(state);
  return make_double4(first.x, first.y, second.x, second.y);
}

__CUTOCL_BOTH double curand_uniform_double(curandStateMRG32k3a *state) {
  return __cutocl::mrg::next(state) * 2.3283065498378288e-10;  // 1 / the first prime
}

__CUTOCL_BOTH float curand_uniform(curandStateMRG32k3a *state) {
  return (float)curand_uniform_double(state);
}
