// The host's part in the arithmetic that a device lacks.
#pragma once

#include <memory>

#include "device/device.h"

namespace cutocl::runtime {

/// Once in a process, on standard error.
void say_doubles_are_slow(const Device &device);

/// The table of runtime/device/locks.cl, which is null if the device has 64-bit atomics. All who
/// launch on the device in that context get the same one, whichever module they run.
std::shared_ptr<const ClBuffer> lock_table(const Device &device, cl_context context);

}  // namespace cutocl::runtime
