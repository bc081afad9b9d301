// CUDA's calls for errors, versions and the profiler.
#include <cuda_profiler_api.h>
#include <cuda_runtime_api.h>

#include "state/runtime.h"

using namespace cutocl::runtime;

namespace {

struct ErrorText {
  cudaError_t code;
  const char *name, *text;
};

constexpr ErrorText kErrors[] = {
#define CUTOCL_ERROR(name, value, text) {name, #name, text},
#include <cutocl/errors.def>
#undef CUTOCL_ERROR
};

ErrorText describe(cudaError_t code) {
  for (const ErrorText &error : kErrors)
    if (error.code == code)
      return error;
  return {code, "unrecognized error code", "unrecognized error code"};
}

}  // namespace

cudaError_t cudaPeekAtLastError() {
  if (this_thread().last_error != cudaSuccess)
    return this_thread().last_error;
  const std::lock_guard lock(runtime().mutex);
  const auto &contexts = runtime().contexts();
  const Context *context = contexts.empty() ? nullptr : contexts[this_thread().device].get();
  return context ? context->monitor.sticky_error : cudaSuccess;
}

cudaError_t cudaGetLastError() {
  const cudaError_t error = cudaPeekAtLastError();
  this_thread().last_error = cudaSuccess;
  return error;
}

const char *cudaGetErrorName(cudaError_t error) { return describe(error).name; }

const char *cudaGetErrorString(cudaError_t error) { return describe(error).text; }

cudaError_t cudaRuntimeGetVersion(int *version) {
  return api([&] { deref(version) = CUDART_VERSION; });
}

cudaError_t cudaDriverGetVersion(int *version) { return cudaRuntimeGetVersion(version); }

cudaError_t cudaProfilerStart() {
  return api([] { runtime().profile.is_paused = false; });
}

cudaError_t cudaProfilerStop() {
  return api([] { runtime().profile.is_paused = true; });
}
