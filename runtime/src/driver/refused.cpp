// The driver calls that cutocl cannot honour. They exist so that programs that may call them link.
#include "driver/frame.h"

using namespace cutocl::runtime;

namespace {

constexpr const char *kIpc = "OpenCL has no handles that another process can open";
constexpr const char *kProfiler = "CUTOCL_PROFILE names the file of a trace";
constexpr const char *kReferences = "take a reference from its module, with cuModuleGetTexRef";
constexpr const char *kVirtual = "OpenCL cannot map memory at a chosen address; use cuMemAlloc";

}  // namespace

#define CUTOCL_REFUSED(reason, name, ...)                                                          \
  CUresult name(__VA_ARGS__) {                                                                     \
    return driver_api<Needs::Nothing>(                                                             \
        [] { fail(cudaErrorNotSupported, concat(#name " is not supported: ", reason)); });         \
  }
#include <cutocl/driver/refused.def>
#undef CUTOCL_REFUSED
