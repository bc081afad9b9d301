// The buffer from which device code allocates; runtime/device/heap.cl manages it.
#pragma once

#define CUTOCL_DEVICE_HEAP_SYMBOL "__cutocl_heap"

/// cudaLimitMallocHeapSize until it is set.
#define CUTOCL_DEFAULT_HEAP_BYTES (8 << 20)
/// Sizes in the heap count these.
#define CUTOCL_HEAP_UNIT_BYTES 16

/// The heap's first words. Zeros follow, for at least 64 KiB and an 80th of its size.
struct cutoclDeviceHeap {
  unsigned size;          // of the whole buffer, which should be about twice the limit
  unsigned limit;         // on all that is allocated at a time
  unsigned delays_reuse;  // until no fresh memory is left
};
