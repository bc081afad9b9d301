// A device that is open for work: all that the lower layers need to make OpenCL objects on it.
#pragma once

#include "device/emulation.h"

namespace cutocl::runtime {

struct DeviceContext {
  DeviceContext(const Device &device, ClContext handle)
      : device(device), handle(std::move(handle)), service_queue(make_queue()),
        locks(lock_table(device, this->handle)) {}

  ClQueue make_queue(bool is_timed = false) const {
    const cl_command_queue_properties properties = is_timed ? CL_QUEUE_PROFILING_ENABLE : 0;
    return ClQueue(CUTOCL_MAKE(clCreateCommandQueue, handle, device.id, properties));
  }

  const Device &device;
  const ClContext handle;
  /// For the runtime's own blocking commands, which no stream should hold up.
  const ClQueue service_queue;
  const std::shared_ptr<const ClBuffer> locks;
};

/// A new buffer that holds a copy of the bytes.
inline ClBuffer buffer_of(const DeviceContext &context, void *bytes, size_t size) {
  return ClBuffer(CUTOCL_MAKE(clCreateBuffer, context.handle,
                              cl_mem_flags{CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR}, size, bytes));
}

}  // namespace cutocl::runtime
