// Describes the OpenCL platforms and devices that the runtime sees.
#pragma once

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Prints each platform and device with its limits, and marks the default. Returns 0, or says on
/// standard error why no device can be used and returns a cudaError_t.
int cutoclPrintDevices(FILE *out);

/// What one device does by itself and another does not.
typedef enum cutoclFeature {
  cutoclFeatureWarps,
  cutoclFeatureFloatAtomics,
  cutoclFeatureAtomics64,
  cutoclFeatureDoubles,
  cutoclFeatureRoundedDivision,
  cutoclFeatureDenormals,
  cutoclFeatureManagedMemory,
  cutoclFeatureStoredPointers
} cutoclFeature;

/// Returns 1 if kernels use the current device's own means for the feature, and otherwise 0.
int cutoclIsNative(cutoclFeature feature);

/// Prints a line for each way in which the current device would emulate a kernel of the module: a
/// name for that way, what it means, and the kernel, with tabs between. Returns a cudaError_t.
int cutoclPrintEmulations(FILE *out, const char *source, const char *description);

#ifdef __cplusplus
}
#endif
