// One of CUDA's internal headers, which programs include for what cuda_fp16.h declares.
#pragma once

#include "cuda_fp16.h"
