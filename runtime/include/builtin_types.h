// Every type of the CUDA runtime API, without its functions.
#pragma once

#include "driver_types.h"
#include "surface_types.h"
#include "texture_types.h"
#include "vector_types.h"
