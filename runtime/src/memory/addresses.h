// Maps the addresses by which a program knows memory, far apart from each other.
//
// A launch must tell from a pointer alone which buffer it is for, and a program may bias a pointer
// by gigabytes, as in `slab - first_index`. It is taken for the nearest allocation's.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cutocl::runtime {

/// Unused addresses on each side, even where the system does not let mappings be spread out.
inline constexpr size_t kGuardBytes = 1 << 20;

/// Just below all mappings, for the few buffers of the runtime's own that have no address.
inline constexpr std::uintptr_t kFirstStandIn = 0x1080'0000'0000, kStandInBytes = 0x10'0000'0000;

/// Without `is_usable`, the host faults if it touches them.
char *map_addresses(size_t size, bool is_usable);
void unmap_addresses(char *address, size_t size);

}  // namespace cutocl::runtime
