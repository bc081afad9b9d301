// A buffer that stays mapped into the host's memory, from which the driver can copy directly.
#pragma once

#include "device/device_context.h"

namespace cutocl::runtime {

/// Whether the driver can be asked for buffers that stay in the host's memory.
bool has_buffers_on_host(const Device &device);

class PinnedBuffer {
public:
  PinnedBuffer(const DeviceContext &context, size_t size);
  PinnedBuffer(const PinnedBuffer &) = delete;
  ~PinnedBuffer();

  const size_t size;
  const ClBuffer buffer;
  char *const address;

private:
  const ClQueue queue_;
};

}  // namespace cutocl::runtime
