// Poisson deviates. For means from 64 to 4000 they have cuRAND's distribution but not its values.
#pragma once

#include "twister.h"

namespace __cutocl {

// Knuth's method: how many uniform factors keep a product above exp(-mean).
template <class State> __host__ __device__ unsigned poisson_by_product(State *state, float mean) {
  unsigned count = 0;
  for (float product = expf(mean) * curand_uniform(state); product > 1; ++count)
    product *= curand_uniform(state);
  return count;
}

// Hoermann's transformed rejection with squeeze (PTRS).
template <class State>
__host__ __device__ unsigned poisson_by_rejection(State *state, double mean) {
  const double b = 0.931 + 2.53 * sqrt(mean), a = -0.059 + 0.02483 * b;
  for (;;) {
    const double u = curand_uniform(state) - 0.5, v = curand_uniform(state);
    const double margin = 0.5 - fabs(u);
    const double k = floor((2 * a / margin + b) * u + mean + 0.43);
    if (margin >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2))
      return (unsigned)k;
    if (k < 0 || (margin < 0.013 && v > margin))
      continue;
    const double envelope = (1.1239 + 1.1328 / (b - 3.4)) / (a / (margin * margin) + b);
    if (log(v * envelope) <= k * log(mean) - mean - lgamma(k + 1))
      return (unsigned)k;
  }
}

// Climbs the distribution from where it is too small to count, until it reaches `uniform`.
template <class = void>
__host__ __device__ unsigned poisson_by_inversion(double uniform, double mean) {
  const double reach = 9 * sqrt(mean) + 20;
  unsigned count = mean > reach ? (unsigned)(mean - reach) : 0;
  double chance = exp(count * log(mean) - mean - lgamma(count + 1.0));
  for (; uniform > chance && count < mean + reach; chance *= mean / ++count)
    uniform -= chance;
  return count;
}

}  // namespace __cutocl

template <class State> __host__ __device__ unsigned curand_poisson(State *state, double mean) {
  if (mean >= 64 && mean <= 4000)
    return __cutocl::poisson_by_rejection(state, mean);
  if (mean > 4000)
    return (unsigned)(sqrt(mean) * curand_normal_double(state) + mean + 0.5);
  return __cutocl::poisson_by_product(state, (float)mean);
}

__CUTOCL_BOTH uint4 curand_poisson4(curandStatePhilox4_32_10 *state, double mean) {
  return uint4{curand_poisson(state, mean), curand_poisson(state, mean),
               curand_poisson(state, mean), curand_poisson(state, mean)};
}

// These generators must spend one word on each deviate.
__CUTOCL_SOBOL unsigned curand_poisson(__CUTOCL_SOBOL_STATE, double mean) {
  return __cutocl::poisson_by_inversion(__cutocl::middle_of<double>(curand(state)), mean);
}
__CUTOCL_TWISTER unsigned curand_poisson(__CUTOCL_TWISTER_STATE, double mean) {
  return __cutocl::poisson_by_inversion(__cutocl::middle_of<double>(curand(state)), mean);
}

template <class State>
__host__ __device__ unsigned curand_discrete(State *state,
                                             curandDiscreteDistribution_t distribution) {
  return curand_poisson(state, distribution->mean);
}
__CUTOCL_BOTH uint4 curand_discrete4(curandStatePhilox4_32_10 *state,
                                     curandDiscreteDistribution_t distribution) {
  return curand_poisson4(state, distribution->mean);
}
