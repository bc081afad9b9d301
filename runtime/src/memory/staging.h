// Copies large pageable ranges through pinned chunks on several threads. A driver does the same on
// one thread, whose memcpy is several times slower than the bus.
#pragma once

#include <memory>
#include <optional>

#include "base/helpers.h"
#include "device/pinned_buffer.h"
#include "queue/stream.h"

namespace cutocl::runtime {

class Staging {
public:
  explicit Staging(const DeviceContext &context) : context_(context) {}

  bool is_worthwhile(size_t size) const;
  /// Returns when the copy is complete.
  void copy(Stream &stream, cl_mem buffer, size_t offset, char *host, size_t size, bool is_upload);

private:
  struct Equipment {
    std::optional<PinnedBuffer> ring;
    Helpers helpers;
  };

  const DeviceContext &context_;
  std::unique_ptr<Equipment> spare_;
};

}  // namespace cutocl::runtime
