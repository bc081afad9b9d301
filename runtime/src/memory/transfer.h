// Copies and fills between any kinds of memory, in one to three dimensions.
#pragma once

#include "memory/memory.h"

namespace cutocl::runtime {

/// Where a box of bytes lies. A pitch is needed only for a dimension that is larger than 1.
struct Strided {
  char *start = nullptr;
  size_t row_pitch = 0, slice_pitch = 0;
};

inline Strided strided(const void *start, size_t row_pitch = 0, size_t slice_pitch = 0) {
  return {static_cast<char *>(const_cast<void *>(start)), row_pitch, slice_pitch};
}

struct Copy {
  Strided to, from;
  cudaExtent extent = {};  // the width is in bytes
};

struct Fill {
  Strided to;
  cudaExtent extent = {};
  unsigned value = 0;
  unsigned value_size = 1;  // 1, 2 or 4
};

/// Fails as CUDA does for a bad direction, pitch or range.
void validate(Memory &memory, const Copy &copy, cudaMemcpyKind kind);
void validate(Memory &memory, const Fill &fill);

/// Returns once pageable memory is no longer needed. With `is_synchronous`, a copy that involves
/// the host is complete, as for cudaMemcpy. The heap is that of the stream's device. Returns
/// whether the host can now tell that the stream's earlier work is done.
bool enqueue(Memory &memory, Heap &heap, Stream &stream, const Copy &copy,
             bool is_synchronous = false);
/// Returns the stream that it has waited for, if any, which may be another device's.
Stream *enqueue(Memory &memory, Heap &heap, Stream &stream, const Fill &fill,
                bool is_synchronous = false);

/// Sets the start of a new device allocation, without waiting for any stream.
void write_now(const Allocation &allocation, const void *bytes, size_t size);

}  // namespace cutocl::runtime
