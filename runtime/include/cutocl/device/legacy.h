// Older names of intrinsics, and hints to NVIDIA's hardware that change no result.
#pragma once

#include "../warp.h"

__CUTOCL_FORWARD int syncthreads_count(bool vote) { return __syncthreads_count(vote); }
__CUTOCL_FORWARD bool syncthreads_and(bool vote) { return __syncthreads_and(vote); }
__CUTOCL_FORWARD bool syncthreads_or(bool vote) { return __syncthreads_or(vote); }

// A barrier for all threads of the block is the same whichever of the hardware's it uses.
__CUTOCL_FORWARD void __barrier_sync(unsigned) { __syncthreads(); }
__CUTOCL_ROW("cutocl_named_barrier", void __barrier_sync_count(unsigned, unsigned))

// Kernels of one stream never overlap here, so there is nothing to wait for or to release.
inline __device__ void cudaGridDependencySynchronize() {}
inline __device__ void cudaTriggerProgrammaticLaunchCompletion() {}

inline __device__ void __prof_trigger(int) {}
