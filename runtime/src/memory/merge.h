// Compares large ranges, and applies one side's changes to memory that the other side may be
// writing at that moment.
#pragma once

#include <cstddef>

namespace cutocl::runtime {

struct Merged {
  size_t changed_bytes = 0;   // rounded up to pages
  bool has_conflict = false;  // both sides have changed one byte
};

/// Gives `host` and `twin` each byte in which `device` differs from `twin`, and touches no other.
/// A thread that reads an aligned word of `host` meanwhile sees its old or its new value.
Merged merge_changes(char *host, const char *device, char *twin, size_t size);

bool are_equal(const char *a, const char *b, size_t size);

}  // namespace cutocl::runtime
