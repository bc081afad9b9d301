// Copies large pageable ranges through pinned chunks on several threads. A driver does the same on
// one thread, whose memcpy is several times slower than the bus.
#pragma once

#include <memory>
#include <optional>

#include "base/helpers.h"
#include "memory/block.h"

namespace cutocl::runtime {

class Stream;

class Staging {
public:
  explicit Staging(const Context &context) : context_(context) {}

  bool is_worthwhile(size_t size) const;
  /// Returns when the copy is complete.
  void copy(Stream &stream, cl_mem buffer, size_t offset, char *host, size_t size, bool is_upload);

private:
  struct Equipment {
    std::optional<Block> ring;
    Helpers helpers;
  };

  const Context &context_;
  std::unique_ptr<Equipment> spare_;
};

}  // namespace cutocl::runtime
