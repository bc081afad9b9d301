// malloc and free in device code, and what the translator makes new and delete from.
#pragma once

#include "../device_heap.h"
#include "opencl.h"

#ifdef __CUTOCL_TRANSLATOR__

namespace __cutocl {

// A host that knows nothing of the heap gives it this size and value, and so CUDA's default.
static __CUTOCL_ON_DEMAND __device__ unsigned
    device_heap[CUTOCL_DEFAULT_HEAP_BYTES / sizeof(unsigned) * 2] __asm__(
        CUTOCL_DEVICE_HEAP_SYMBOL) = {CUTOCL_DEFAULT_HEAP_BYTES / CUTOCL_HEAP_UNIT_BYTES * 2,
                                      CUTOCL_DEFAULT_HEAP_BYTES / CUTOCL_HEAP_UNIT_BYTES};

// These two deal in offsets, so that they need not know what a kernel's pointers hold.
__CUTOCL_ROW("cutocl_heap_take", __SIZE_TYPE__ take_from_heap(unsigned *heap, __SIZE_TYPE__ size))
__CUTOCL_ROW("cutocl_heap_give_back", void give_back_to_heap(unsigned *heap, __SIZE_TYPE__ offset))

static inline __device__ void *device_malloc(__SIZE_TYPE__ size) {
  const __SIZE_TYPE__ offset = take_from_heap(device_heap, size);
  return offset != 0 ? (char *)device_heap + offset : nullptr;
}

static inline __device__ void *device_aligned_malloc(__SIZE_TYPE__ size, __SIZE_TYPE__ alignment) {
  char *start = (char *)device_malloc(cl::add_sat(size, alignment));
  return start + (-(__SIZE_TYPE__)start & (alignment - 1));
}

static inline __device__ void device_free(void *memory) {
  if (memory)
    give_back_to_heap(device_heap, (char *)memory - (char *)device_heap);
}

}  // namespace __cutocl

extern "C" {
__CUTOCL_FORWARD void *malloc(__SIZE_TYPE__ size) { return __cutocl::device_malloc(size); }
__CUTOCL_FORWARD void free(void *memory) { __cutocl::device_free(memory); }
__CUTOCL_FORWARD void *__nv_aligned_device_malloc(__SIZE_TYPE__ size, __SIZE_TYPE__ alignment) {
  return __cutocl::device_aligned_malloc(size, alignment);
}
}

// Clang's wrapper of <new> would define the global operators for the device, which a program may
// replace. It holds back while there is no __device__, and its guard then keeps it out.
#pragma push_macro("__device__")
#undef __device__
#include <new>
#pragma pop_macro("__device__")
#define __CLANG_CUDA_WRAPPERS_NEW

// Clang itself declares the forms that neither place an object nor take std::nothrow.
__device__ void *operator new(__SIZE_TYPE__, const std::nothrow_t &) noexcept;
__device__ void *operator new[](__SIZE_TYPE__, const std::nothrow_t &) noexcept;
__device__ void operator delete(void *, const std::nothrow_t &) noexcept;
__device__ void operator delete[](void *, const std::nothrow_t &) noexcept;
__CUTOCL_FORWARD void *operator new(__SIZE_TYPE__, void *place) noexcept { return place; }
__CUTOCL_FORWARD void *operator new[](__SIZE_TYPE__, void *place) noexcept { return place; }
inline __device__ void operator delete(void *, void *) noexcept {}
inline __device__ void operator delete[](void *, void *) noexcept {}

#else
__CUTOCL_ROW("", void *__nv_aligned_device_malloc(__SIZE_TYPE__, __SIZE_TYPE__))
#endif
