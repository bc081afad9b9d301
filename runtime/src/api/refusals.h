// Why cutocl cannot honour the calls in the runtime's and the driver's refused.def.
#pragma once

#include "base/error.h"

namespace cutocl::runtime::refusals {

inline constexpr const char *kArrays = "an array is plain memory of its own, with one plane";
inline constexpr const char *kClusters = "in OpenCL no block reaches another's shared memory";
inline constexpr const char *kExternal = "nothing can be imported from another interface or device";
inline constexpr const char *kGraphics = "there is no graphics interop; copy through the host";
inline constexpr const char *kLogs = "messages go to standard error; CUTOCL_LOG adds a trace";
inline constexpr const char *kNvidia = "it needs NVIDIA's own hardware or driver";
inline constexpr const char *kObjects = "only a texture object has these settings";
inline constexpr const char *kParts = "a context cannot be limited to part of a device";
inline constexpr const char *kProfiler = "CUTOCL_PROFILE names the file of a trace";
inline constexpr const char *kReferences =
    "take a reference from its module, with cuModuleGetTexRef";
inline constexpr const char *kVirtual =
    "OpenCL cannot map memory at a chosen address; use cuMemAlloc";
inline constexpr const char *kWaits = "an OpenCL queue cannot wait for a value; use an event";

[[noreturn]] inline void refuse(const char *call, const char *reason) {
  fail(cudaErrorNotSupported, concat(call, " is not supported: ", reason));
}

}  // namespace cutocl::runtime::refusals
