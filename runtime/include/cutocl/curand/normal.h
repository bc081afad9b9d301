// Normal and log-normal deviates, in pairs by the Box-Muller transform.
#pragma once

#include "uniform.h"

#include <math.h>

namespace __cutocl {

__CUTOCL_BOTH float2 box_muller(float size, float turn) {
  const float radius = sqrtf(-2 * logf(size)), angle = (float)(2 * M_PI) * turn;
#ifdef __CUDA_ARCH__
  return make_float2(radius * __sinf(angle), radius * __cosf(angle));
#else
  return make_float2(radius * sinf(angle), radius * cosf(angle));
#endif
}

__CUTOCL_BOTH double2 box_muller(double size, double turn) {
  const double radius = sqrt(-2 * log(size));
  return make_double2(radius * sin(2 * M_PI * turn), radius * cos(2 * M_PI * turn));
}

// What a state's boxmuller_extra holds.
enum Spare { kNoSpare, kSpareNormal, kSpareLogNormal };

}  // namespace __cutocl

template <class State> __host__ __device__ float2 curand_normal2(State *state) {
  const float size = curand_uniform(state);
  return __cutocl::box_muller(size, curand_uniform(state));
}

template <class State> __host__ __device__ double2 curand_normal2_double(State *state) {
  const double size = curand_uniform_double(state);
  return __cutocl::box_muller(size, curand_uniform_double(state));
}

__CUTOCL_BOTH double2 curand_normal2_double(curandStatePhilox4_32_10 *state) {
  const double2 uniform = curand_uniform2_double(state);
  return __cutocl::box_muller(uniform.x, uniform.y);
}

// The second deviate of a pair waits in the state for the next call.
#define __CUTOCL_SINGLE_DEVIATE(T, suffix, spare, draw_pair)                                       \
  if (state->boxmuller_flag##suffix == __cutocl::spare) {                                          \
    state->boxmuller_flag##suffix = __cutocl::kNoSpare;                                            \
    return state->boxmuller_extra##suffix;                                                         \
  }                                                                                                \
  const T##2 pair = draw_pair;                                                                     \
  state->boxmuller_flag##suffix = __cutocl::spare;                                                 \
  state->boxmuller_extra##suffix = pair.y;                                                         \
  return pair.x

#define __CUTOCL_NORMAL_DEVIATES(T, suffix, exp)                                                   \
  template <class State> __host__ __device__ T curand_normal##suffix(State *state) {               \
    __CUTOCL_SINGLE_DEVIATE(T, suffix, kSpareNormal, curand_normal2##suffix(state));               \
  }                                                                                                \
  template <class State>                                                                           \
  __host__ __device__ T##2 curand_log_normal2##suffix(State *state, T mean, T deviation) {         \
    const T##2 pair = curand_normal2##suffix(state);                                               \
    return make_##T##2(exp(mean + deviation * pair.x), exp(mean + deviation * pair.y));            \
  }                                                                                                \
  template <class State>                                                                           \
  __host__ __device__ T curand_log_normal##suffix(State *state, T mean, T deviation) {             \
    __CUTOCL_SINGLE_DEVIATE(T, suffix, kSpareLogNormal,                                            \
                            curand_log_normal2##suffix(state, mean, deviation));                   \
  }                                                                                                \
  __CUTOCL_BOTH T##4 curand_log_normal4##suffix(curandStatePhilox4_32_10 *state, T mean,           \
                                                T deviation) {                                     \
    const T##4 four = curand_normal4##suffix(state);                                               \
    return make_##T##4(exp(mean + deviation * four.x), exp(mean + deviation * four.y),             \
                       exp(mean + deviation * four.z), exp(mean + deviation * four.w));            \
  }

__CUTOCL_BOTH float4 curand_normal4(curandStatePhilox4_32_10 *state) {
  const float4 uniform = curand_uniform4(state);
  const float2 first = __cutocl::box_muller(uniform.x, uniform.y);
  const float2 second = __cutocl::box_muller(uniform.z, uniform.w);
  return make_float4(first.x, first.y, second.x, second.y);
}

__CUTOCL_BOTH double4 curand_normal4_double(curandStatePhilox4_32_10 *state) {
  const double2 first = curand_normal2_double(state), second = curand_normal2_double(state);
  return make_double4(first.x, first.y, second.x, second.y);
}

__CUTOCL_NORMAL_DEVIATES(float, , expf)
__CUTOCL_NORMAL_DEVIATES(double, _double, exp)
