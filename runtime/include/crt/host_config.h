// One of CUDA's internal headers, which programs include for what cuda_runtime.h declares.
#pragma once

#include "../cuda_runtime.h"
