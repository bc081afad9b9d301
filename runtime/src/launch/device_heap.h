// The memory that kernels on one device allocate from, with malloc and new.
#pragma once

#include <cutocl/device_heap.h>

#include "memory/memory.h"

namespace cutocl::runtime {

class DeviceHeap {
public:
  DeviceHeap(Heap &heap, Memory &memory) : heap_(heap), memory_(memory) {}

  /// Returns the limit as CUDA rounds it. As there, this fails once a kernel has had the heap.
  size_t set_limit(size_t bytes);
  /// Made on first use, and kept until the device is reset.
  Allocation &allocation();

private:
  Heap &heap_;
  Memory &memory_;
  size_t limit_ = CUTOCL_DEFAULT_HEAP_BYTES;
  Allocation *allocation_ = nullptr;
};

}  // namespace cutocl::runtime
