// Precedes the host code of a unit that uses Thrust, so that it launches the kernels Clang saw,
// and on any device.
#pragma once

// Thrust 1.x takes every GCC from x.0 to x.2 for one before 4.3. It then thinks fewer types
// trivial than under Clang, and constructs and copies them with other kernels.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC_MINOR__ < 3
#undef __GNUC_MINOR__
#define __GNUC_MINOR__ 3
#endif

// Before it was part of CCCL, Thrust aborted on a device with less shared memory than all of
// NVIDIA's. A launch with that much runs anywhere.
#if !__has_include(<cuda/__cccl_config>) && !defined(THRUST_WRAPPED_NAMESPACE) &&                  \
    !defined(THRUST_CUB_WRAPPED_NAMESPACE)
#include "../cuda_runtime_api.h"

namespace thrust {
namespace cuda_cub {
namespace core {

// An object hides the global function from the calls here, where a function would compete with it.
static const struct CutoclAttributes {
  cudaError_t operator()(int *value, cudaDeviceAttr which, int device) const {
    const int least = 48 << 10;
    const cudaError_t status = ::cudaDeviceGetAttribute(value, which, device);
    if (status == cudaSuccess && which == cudaDevAttrMaxSharedMemoryPerBlock && *value < least)
      *value = least;
    return status;
  }
} cudaDeviceGetAttribute = {};

}  // namespace core
}  // namespace cuda_cub
}  // namespace thrust
#endif
