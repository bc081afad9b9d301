// How much one multiprocessor holds at a time.
#pragma once

#include "device/device.h"

namespace cutocl::runtime {

struct Multiprocessor {
  size_t threads, blocks, shared_bytes;
  size_t reserved_bytes = 0;  // of that memory, for each block

  /// How many such blocks fit, unless their registers do not.
  size_t room_for(size_t block_threads, size_t block_bytes) const;
};

/// A program may count on as many resident blocks as an H100 has.
inline constexpr Multiprocessor kMultiprocessorOfH100 = {2048, 32, 228 << 10, 1024};
inline constexpr size_t kMultiprocessorsOfH100 = 132;

/// NVIDIA's limits are known. Any other device has an H100's, with its own shared memory, and the
/// scheduler makes them true.
Multiprocessor multiprocessor_of(const Device &device);

/// The most registers that a thread may have if so many blocks are to fit one of NVIDIA's, or 0 for
/// any number.
unsigned register_limit_for(size_t blocks, size_t block_threads);

}  // namespace cutocl::runtime
