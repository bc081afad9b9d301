// Words the limit for a message, and allows for it in the free memory.
#include "memory/buffer_limit.h"

#include <algorithm>

namespace cutocl::runtime {
namespace {

/// In the largest unit that loses nothing, so that sizes that differ do not read the same.
std::string spell_bytes(size_t size) {
  const char *unit = " bytes";
  for (const char *larger : {" KiB", " MiB", " GiB"}) {
    if (size % 1024 != 0)
      break;
    size /= 1024;
    unit = larger;
  }
  return concat(size, unit);
}

}  // namespace

void blame_buffer_limit(const Device &device, size_t size) {
  if (size > device.largest_buffer)
    fail(cudaErrorMemoryAllocation,
         concat("cannot allocate ", spell_bytes(size), ": '", device.name, "' allows ",
                spell_bytes(device.largest_buffer), " in one buffer"));
}

size_t free_bytes(const Device &device, size_t bytes_in_use) {
  const auto left_of = [&](size_t size) { return size - std::min(size, bytes_in_use); };
  // Programs also expect it to fall by what they allocate. It does, but only to half the limit, so
  // that it does not reach nothing while the device has room for many more buffers.
  return std::min(left_of(device.global_bytes),
                  std::max(left_of(device.largest_buffer), device.largest_buffer / 2));
}

}  // namespace cutocl::runtime
