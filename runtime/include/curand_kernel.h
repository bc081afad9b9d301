// cuRAND's device interface: XORWOW, Philox and MRG32k3a with NVIDIA's sequences, and the
// distributions over them. The host may call all of it too.
#pragma once
#define CURAND_KERNEL_H_
#pragma GCC system_header

#include "curand.h"
#include "cutocl/curand/normal.h"
#include "cutocl/curand/poisson.h"

typedef curandStateXORWOW curandState, curandState_t;
