// One of CUDA's internal headers, which programs include for what cuda_bf16.h declares.
#pragma once

#include "cuda_bf16.h"
