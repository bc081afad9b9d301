// Describes the OpenCL platforms and devices that the runtime sees.
#pragma once

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Prints each platform and device with its limits, and marks the default. Returns 0, or says on
/// standard error why no device can be used and returns a cudaError_t.
int cutoclPrintDevices(FILE *out);

#ifdef __cplusplus
}
#endif
