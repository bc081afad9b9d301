// What the calls for memory, pools and events have in common when they serve another process.
#pragma once

#include <cstring>

#include "memory/allocation.h"

namespace cutocl::runtime {

/// The first call for an allocation waits for its device.
SharedPages::Name export_memory(const void *pointer);
Allocation &import_memory(const SharedPages::Name &name, Heap &heap);

template <class Handle> void write_name(Handle &handle, const SharedPages::Name &name) {
  static_assert(sizeof name <= sizeof handle);
  handle = {};
  std::memcpy(&handle, &name, sizeof name);
}

template <class Handle> SharedPages::Name name_in(const Handle &handle) {
  SharedPages::Name name;
  std::memcpy(static_cast<void *>(&name), &handle, sizeof name);
  return name;
}

}  // namespace cutocl::runtime
