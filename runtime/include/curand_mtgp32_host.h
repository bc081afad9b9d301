// Sets up the states of the Mersenne Twister that blocks share.
#pragma once

#include "curand_mtgp32dc_p_11213.h"

inline curandStatus_t curandMakeMTGP32Constants(const mtgp32_params_fast_t *,
                                                mtgp32_kernel_params_t *) {
  return CURAND_STATUS_SUCCESS;
}

/// State i is seeded with i + 1 more than the seed's two halves, xored.
inline curandStatus_t curandMakeMTGP32KernelState(curandStateMtgp32_t *states,
                                                  mtgp32_params_fast_t *, mtgp32_kernel_params_t *,
                                                  int count, unsigned long long seed) {
  curandStateMtgp32_t state = {};
  for (int i = 0; i < count; ++i) {
    __cutocl::twister::seed((unsigned)(seed ^ seed >> 32) + i + 1, &state);
    if (cudaMemcpy(states + i, &state, sizeof state, cudaMemcpyHostToDevice) != cudaSuccess)
      return CURAND_STATUS_INITIALIZATION_FAILED;
  }
  return CURAND_STATUS_SUCCESS;
}
