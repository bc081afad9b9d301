// Tells a launch that follows stored pointers, without shared virtual memory, where all memory is.
#pragma once

#include "launch/preparation.h"

namespace cutocl::runtime {

/// Lends every allocation that the device can use, and queues the table's making in the stream.
/// Fails, naming the cause, on a device whose kernels reach only their arguments.
AddressTable open_address_table(Memory &memory, Heap &heap, Stream &stream, const Kernel &kernel,
                                const Preparation &prepared);

}  // namespace cutocl::runtime
