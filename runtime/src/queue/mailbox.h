// A buffer in which kernels leave word for the runtime. Any thread may call it.
#pragma once

#include <optional>

#include "device/pinned_buffer.h"

namespace cutocl::runtime {

class Mailbox {
public:
  Mailbox(const DeviceContext &context, size_t size);

  cl_mem buffer() const { return on_host_ ? on_host_->buffer : on_device_; }
  /// Neither waits for any stream.
  void read(size_t offset, size_t size, void *to) const;
  void write(size_t size, const void *from);

private:
  std::optional<PinnedBuffer> on_host_;  // where a trap leaves the device unable to answer
  ClBuffer on_device_;
  const ClQueue queue_;
};

}  // namespace cutocl::runtime
