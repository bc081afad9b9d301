// Each mapping asks for the middle of the widest gap in a range that programs leave unused.
#include "memory/addresses.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <mutex>

#include "base/error.h"

namespace cutocl::runtime {
namespace {

/// Above AddressSanitizer's shadow memory and the windows of runtime/device/addresses.cl, and below
/// the program and its heap.
constexpr std::uintptr_t kFirstPlace = 0x1100'0000'0000, kPlacesSpan = 0x4000'0000'0000;
/// Further mappings lie side by side, where the system can merge them; it allows only so many.
constexpr unsigned kPlaceBits = 13;

std::mutex places_mutex;
std::array<char *, 1 << kPlaceBits> occupants;

/// Halves, then quarters, and so on.
void *place_number(size_t number) {
  std::uintptr_t address = kFirstPlace;
  for (unsigned bit = 0; bit < kPlaceBits; ++bit)
    address += (number >> bit & 1) * (kPlacesSpan >> (bit + 1));
  return reinterpret_cast<void *>(address);
}

}  // namespace

char *map_addresses(size_t size, bool is_usable) {
  const std::lock_guard lock(places_mutex);
  const auto vacancy = std::ranges::find(occupants, nullptr);
  const bool has_place = vacancy != occupants.end();
  void *start = mmap(has_place ? place_number(vacancy - occupants.begin()) : nullptr,
                     size + 2 * kGuardBytes, is_usable ? PROT_READ | PROT_WRITE : PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS | (is_usable ? 0 : MAP_NORESERVE), -1, 0);
  require(start != MAP_FAILED, cudaErrorMemoryAllocation);
  char *address = static_cast<char *>(start) + kGuardBytes;
  if (has_place)
    *vacancy = address;
  return address;
}

void unmap_addresses(char *address, size_t size) {
  const std::lock_guard lock(places_mutex);
  munmap(address - kGuardBytes, size + 2 * kGuardBytes);
  if (const auto place = std::ranges::find(occupants, address); place != occupants.end())
    *place = nullptr;
}

}  // namespace cutocl::runtime
