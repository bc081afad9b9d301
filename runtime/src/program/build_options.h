// Chooses the options and macros with which a device builds translated OpenCL C.
#pragma once

#include <string>

#include "module/description.h"

namespace cutocl::runtime {

struct DeviceContext;

/// The options that every program on this device is built with. Called once for a context.
std::string device_options(const DeviceContext &context);

/// The options that make each warp a sub-group, for launches whose rows of threads are whole
/// warps. Empty unless the device guarantees the size. Called at most once for a context.
std::string sub_group_options(const DeviceContext &context);

/// The options that the module asks for, less those that the device lacks.
std::string module_options(const DeviceContext &context, const module::Description &module);

}  // namespace cutocl::runtime
