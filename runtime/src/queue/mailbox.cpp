// Reads and writes a mailbox in place, or through the service queue.
#include "queue/mailbox.h"

#include <cstring>

namespace cutocl::runtime {

Mailbox::Mailbox(const DeviceContext &context, size_t size) : queue_(context.service_queue) {
  if (context.device.quirks.has_real_traps)
    on_host_.emplace(context, size);
  else
    on_device_ =
        ClBuffer(CUTOCL_MAKE(clCreateBuffer, context.handle, CL_MEM_READ_WRITE, size, nullptr));
}

void Mailbox::read(size_t offset, size_t size, void *to) const {
  if (on_host_)
    std::memcpy(to, on_host_->address + offset, size);
  else
    CUTOCL_CALL(clEnqueueReadBuffer, queue_, on_device_, CL_TRUE, offset, size, to, 0, nullptr,
                nullptr);
}

void Mailbox::write(size_t size, const void *from) {
  if (on_host_) {
    std::memcpy(on_host_->address, from, size);
    return;
  }
  CUTOCL_CALL(clEnqueueWriteBuffer, queue_, on_device_, CL_TRUE, 0, size, from, 0, nullptr,
              nullptr);
  CUTOCL_CALL(clFinish, queue_);
}

}  // namespace cutocl::runtime
