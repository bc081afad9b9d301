// Starts the driver API, runs its calls, and names their results.
#include "driver/frame.h"

#include <cudaProfiler.h>
#include <cuda_profiler_api.h>

namespace cutocl::runtime {
namespace {

std::atomic<bool> is_initialized = false;

/// Null for a number that is no result.
const char *result_name(int result) {
  switch (result) {
#define CUTOCL_RESULT(name, value)                                                                 \
  case name:                                                                                       \
    return #name;
#include <cutocl/driver/results.def>
#undef CUTOCL_RESULT
  default:
    return nullptr;
  }
}

/// The runtime tells apart some bad arguments that the driver does not.
CUresult as_result(cudaError_t error) {
  if (error == cudaErrorInvalidDeviceFunction)
    return CUDA_ERROR_INVALID_HANDLE;
  return result_name(error) ? static_cast<CUresult>(error) : CUDA_ERROR_INVALID_VALUE;
}

void require_before(Needs needs) {
  if (needs == Needs::Nothing)
    return;
  const CUctx_st *context = find_current();
  // Any call of the runtime API that looks at the devices starts the driver too.
  if (!context && !is_initialized)
    locked([] { is_initialized = runtime().device_count > 0; });
  require(context || is_initialized, as_error(CUDA_ERROR_NOT_INITIALIZED));
  if (needs == Needs::Context) {
    require(context != nullptr, as_error(CUDA_ERROR_INVALID_CONTEXT));
    require(!context->is_destroyed(), as_error(CUDA_ERROR_CONTEXT_IS_DESTROYED));
  }
}

}  // namespace

CUresult run_driver_call(Needs needs, const char *name, void (*body)(const void *),
                         const void *closure) noexcept {
  const ThreadState before = this_thread();
  this_thread().is_in_driver_call = true;
  cudaError_t error = cudaSuccess;
  try {
    require_before(needs);
    body(closure);
  } catch (...) {
    error = api([] { throw; }, name);
  }
  this_thread().is_in_driver_call = before.is_in_driver_call;
  this_thread().last_error = before.last_error;
  this_thread().has_used_device &= before.has_used_device;
  return error == cudaSuccess ? CUDA_SUCCESS : as_result(error);
}

}  // namespace cutocl::runtime

using namespace cutocl::runtime;

CUresult cuInit(unsigned flags) {
  return driver_api<Needs::Nothing>([&] {
    require(flags == 0);
    locked([] { runtime().devices(); });
    is_initialized = true;
  });
}

CUresult cuDriverGetVersion(int *version) {
  return driver_api<Needs::Nothing>([&] { return cudaDriverGetVersion(version); });
}

CUresult cuGetErrorName(CUresult result, const char **name) {
  return driver_api<Needs::Nothing>([&] { require((deref(name) = result_name(result))); });
}

CUresult cuGetErrorString(CUresult result, const char **text) {
  const CUresult found = cuGetErrorName(result, text);
  const std::string_view runtime_name = cudaGetErrorName(as_error(result));
  if (found == CUDA_SUCCESS && runtime_name.starts_with("cuda"))
    *text = cudaGetErrorString(as_error(result));
  return found;
}

CUresult cuProfilerStart() {
  return driver_api([] { return cudaProfilerStart(); });
}
CUresult cuProfilerStop() {
  return driver_api([] { return cudaProfilerStop(); });
}
