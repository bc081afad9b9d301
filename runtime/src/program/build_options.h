// Chooses the options and macros with which a device builds OpenCL C.
#pragma once

#include "module/description.h"
#include "program/probes.h"

namespace cutocl::runtime {

/// The device's own options, those that the module asks for and the device has, and `macros`.
std::string options_for(const Device &device, Findings &findings, const module::Description &module,
                        const std::vector<std::string> &macros);

}  // namespace cutocl::runtime
