// Enqueues a launch in any form, as one or more NDRanges.
#pragma once

#include "device/device_context.h"
#include "program/geometry.h"

namespace cutocl::runtime {

/// The global memory in which a derived form keeps spilled shared memory and waiting threads. It
/// serves the launches of one in-order queue, and grows to the largest.
class Workspace {
public:
  const ClBuffer &at_least(cl_context context, size_t bytes);

private:
  ClBuffer buffer_;
  size_t bytes_ = 0;
};

/// How many arguments a derived form takes after the kernel's own, and before any offsets.
inline constexpr cl_uint kDerivedArguments = 8;

/// The index of the first offset. The table of locks stands before it, if the form takes that.
inline cl_uint first_offset(const module::Kernel &kernel, const Geometry &geometry) {
  return kernel.arguments.size() + (geometry.is_derived() ? kDerivedArguments : 0) +
         (geometry.takes_address_table ? 1 : 0) + geometry.images + (geometry.takes_locks ? 1 : 0);
}

/// How many blocks the scheduler has the memory to keep resident.
size_t schedulable_blocks(const Device &device, const module::Form &form, const Shape &shape);

/// Whether nothing but its stream's order depends on when the driver gets a launch of the kernel.
bool can_start_late(const Kernel &kernel, const Device &device);

struct Dispatch {
  const DeviceContext &context;
  cl_command_queue queue;
  const Kernel &kernel;
  cl_kernel built;  // with all but the derived arguments and the locks set
  const Geometry &geometry;
  const Shape &shape;
};

/// Returns OpenCL's status. `event` is that of the last NDRange.
cl_int enqueue(const Dispatch &dispatch, Workspace &workspace, cl_event *event);

}  // namespace cutocl::runtime
