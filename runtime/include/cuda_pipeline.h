// CUDA's other name for the pipeline primitives.
#pragma once

#include "cuda_pipeline_primitives.h"
