// CUDA's calls that OpenCL cannot honour. They exist so that programs that only may call them link.
#include <cuda_runtime_api.h>

#include "api/refusals.h"
#include "state/runtime.h"

using namespace cutocl::runtime;

namespace {

cudaError_t refuse_call(const char *call, const char *reason) {
  return api([&] { refusals::refuse(call, reason); }, call);
}

}  // namespace

#pragma push_macro("__CUTOCL_OR")
#undef __CUTOCL_OR
#define __CUTOCL_OR(value)  // NOLINT(bugprone-reserved-identifier): a default is given only once
#define CUTOCL_REFUSED(reason, name, ...)                                                          \
  cudaError_t name(__VA_ARGS__) { return refuse_call(#name, refusals::reason); }
#include <cutocl/api/refused.def>
#undef CUTOCL_REFUSED
#pragma pop_macro("__CUTOCL_OR")
