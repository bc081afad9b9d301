// Thrust includes this header and uses nothing of NVIDIA's stand-alone occupancy calculator, which
// cutocl does not provide. The cudaOccupancy calls are in cuda_runtime.h.
#pragma once

#include "cuda_runtime.h"
