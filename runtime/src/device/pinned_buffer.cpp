// Makes and maps pinned buffers, by the driver's extension where it has one.
#include "device/pinned_buffer.h"

namespace cutocl::runtime {
namespace {

/// From cl_nv_create_buffer. NVIDIA moves any other buffer to the device for a kernel.
using MakeNvidiaBuffer = cl_mem (*)(cl_context, cl_mem_flags, cl_bitfield, size_t, void *,
                                    cl_int *);
constexpr cl_bitfield kLocationHost = 1;

MakeNvidiaBuffer nvidia_buffer_maker(const Device &device) {
  return device.has_extension("cl_nv_create_buffer")
             ? reinterpret_cast<MakeNvidiaBuffer>(
                   clGetExtensionFunctionAddressForPlatform(device.platform, "clCreateBufferNV"))
             : nullptr;
}

ClBuffer make_pinned(const DeviceContext &context, size_t size) {
  if (const MakeNvidiaBuffer make = nvidia_buffer_maker(context.device))
    return ClBuffer(checked_result("clCreateBufferNV", make, context.handle, CL_MEM_READ_WRITE,
                                   kLocationHost, size, nullptr));
  return ClBuffer(CUTOCL_MAKE(clCreateBuffer, context.handle,
                              cl_mem_flags{CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR}, size,
                              nullptr));
}

}  // namespace

bool has_buffers_on_host(const Device &device) { return nvidia_buffer_maker(device) != nullptr; }

PinnedBuffer::PinnedBuffer(const DeviceContext &context, size_t size)
    : size(size), buffer(make_pinned(context, size)),
      address(static_cast<char *>(CUTOCL_MAKE(clEnqueueMapBuffer, context.service_queue, buffer,
                                              CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0U, size, 0U,
                                              nullptr, nullptr))),
      queue_(context.service_queue) {}

PinnedBuffer::~PinnedBuffer() {
  clEnqueueUnmapMemObject(queue_, buffer, address, 0, nullptr, nullptr);
  clFinish(queue_);
}

}  // namespace cutocl::runtime
