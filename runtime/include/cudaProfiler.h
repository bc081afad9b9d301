// The driver API's calls that pause and resume the trace that CUTOCL_PROFILE asks for.
#pragma once

#include "cuda.h"

#ifdef __cplusplus
extern "C" {
#endif

__CUTOCL_DRIVER(cuProfilerStart, void);
__CUTOCL_DRIVER(cuProfilerStop, void);

#ifdef __cplusplus
}
#endif
