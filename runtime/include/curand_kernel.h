// cuRAND's device interface: XORWOW, Philox, MRG32k3a and Sobol with NVIDIA's sequences, a
// Mersenne Twister, and the distributions over them. The host may call all of it too.
#pragma once
#define CURAND_KERNEL_H_
#pragma GCC system_header

#include "curand.h"
#include "cutocl/curand/normal.h"
#include "cutocl/curand/sobol.h"
#include "cutocl/curand/twister.h"

// Its templates must see every generator.
#include "cutocl/curand/poisson.h"

typedef curandStateXORWOW curandState, curandState_t;
