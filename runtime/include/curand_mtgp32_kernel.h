// One of cuRAND's internal headers, which programs include for what curand_kernel.h declares.
#pragma once

#include "curand_kernel.h"
