// Poisson deviates. For means from 64 to 4000 they have cuRAND's distribution but not its values.
#pragma once

#include "normal.h"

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
