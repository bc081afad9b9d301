// Asynchronous copies to shared memory. Each is finished when it returns, so nothing needs a wait.
#pragma once

#include "cuda_awbarrier_primitives.h"

#ifdef __CUDACC__

// `size` is 4, 8 or 16, and both addresses are aligned to it. The last `zeros` bytes are not read.
inline __device__ void __pipeline_memcpy_async(void *to, const void *from, size_t size,
                                               size_t zeros = 0) {
  if (zeros != 0) {
    for (size_t i = 0; i < size; ++i)
      ((char *)to)[i] = i < size - zeros ? ((const char *)from)[i] : 0;
  } else {
    memcpy(to, from, size);
  }
}

inline __device__ void __pipeline_commit() {}
inline __device__ void __pipeline_wait_prior(size_t) {}
inline __device__ void __pipeline_arrive_on(__mbarrier_t *) {}

#endif
