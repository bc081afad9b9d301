// Stands for the parameters of cuRAND's MTGP32. The twister here needs none, so they hold nothing.
#pragma once

#include "curand_kernel.h"

#define mtgpdc_params_11213_num CURAND_NUM_MTGP32_PARAMS

__attribute__((
    unused)) static mtgp32_params_fast_t mtgp32dc_params_fast_11213[CURAND_NUM_MTGP32_PARAMS];
