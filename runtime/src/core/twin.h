// What host memory held when it was lent to a device, so that the host's later writes can be told.
#pragma once

#include <cstddef>
#include <memory>

namespace cutocl::runtime {

class Twin {
public:
  /// With `is_lazy`, the memory's pages are made read-only instead, and copied only if the host
  /// writes. They must hold nothing else. That saves copying and comparing a large allocation.
  Twin(char *address, size_t size, bool is_lazy);
  Twin(const Twin &) = delete;
  ~Twin() { unwatch(); }

  const char *contents() const { return has_contents_ ? contents_.get() : address_; }
  bool has_host_written() const;
  /// Makes the pages writable. Returns the old contents, or null if they were never needed.
  const char *unwatch();

private:
  char *const address_;
  const size_t size_;
  const std::unique_ptr<char[]> contents_;
  struct Watch *watch_ = nullptr;
  bool has_contents_ = false;
};

}  // namespace cutocl::runtime
