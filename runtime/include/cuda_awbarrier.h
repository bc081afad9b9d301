// CUDA's other name for the barrier primitives.
#pragma once

#include "cuda_awbarrier_primitives.h"
