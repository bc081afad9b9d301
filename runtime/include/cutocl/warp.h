// Barriers, fences and warp intrinsics. Their OpenCL C is in runtime/device/warp*.cl.
#pragma once

#include "builtin.h"

__device__ void __syncthreads() __CUTOCL_BARRIER("barrier");
__device__ int __syncthreads_count(int predicate) __CUTOCL_BARRIER("cutocl_syncthreads_count");
__device__ int __syncthreads_and(int predicate) __CUTOCL_BARRIER("cutocl_syncthreads_and");
__device__ int __syncthreads_or(int predicate) __CUTOCL_BARRIER("cutocl_syncthreads_or");
__device__ void __syncwarp(unsigned mask = 0xffffffffu) __CUTOCL_WARP("cutocl_syncwarp");

__device__ void __threadfence_block() __CUTOCL_MEMORY("cutocl_threadfence_block");
__device__ void __threadfence() __CUTOCL_MEMORY("cutocl_threadfence");
__device__ void __threadfence_system() __CUTOCL_MEMORY("cutocl_threadfence_system");

// A thread's place in its block and in its warp, and the size of the block.
__device__ unsigned __cutocl_thread_rank() __CUTOCL_THREAD("cutocl_thread_rank");
__device__ unsigned __cutocl_lane() __CUTOCL_THREAD("cutocl_lane");
__device__ unsigned __cutocl_block_size() __CUTOCL_PURE("cutocl_block_size");

// The mask of the forms without _sync: it covers the lanes that are here, and may cover more.
__device__ unsigned __cutocl_present_lanes() __CUTOCL_THREAD("cutocl_present_lanes");

__device__ unsigned __activemask() __CUTOCL_WARP("cutocl_activemask");
__device__ unsigned __ballot_sync(unsigned mask, int predicate) __CUTOCL_WARP("cutocl_ballot");
__device__ int __all_sync(unsigned mask, int predicate) __CUTOCL_WARP("cutocl_all");
__device__ int __any_sync(unsigned mask, int predicate) __CUTOCL_WARP("cutocl_any");
__device__ int __uni_sync(unsigned mask, int predicate) __CUTOCL_WARP("cutocl_uni");

__CUTOCL_EXPAND __device__ inline unsigned __ballot(int predicate) {
  return __ballot_sync(__cutocl_present_lanes(), predicate);
}
__CUTOCL_EXPAND __device__ inline int __all(int predicate) {
  return __all_sync(__cutocl_present_lanes(), predicate);
}
__CUTOCL_EXPAND __device__ inline int __any(int predicate) {
  return __any_sync(__cutocl_present_lanes(), predicate);
}

#define __CUTOCL_SHUFFLE(form, Type, suffix, Lane)                                                 \
  __device__ Type __##form##_sync(unsigned mask, Type value, Lane lane, int width = 32)            \
      __CUTOCL_WARP("cutocl_" #form "_" suffix);                                                   \
  __CUTOCL_EXPAND __device__ inline Type __##form(Type value, Lane lane, int width = 32) {         \
    return __##form##_sync(__cutocl_present_lanes(), value, lane, width);                          \
  }

// Overloads, not templates, so that narrower arguments are promoted as they are in CUDA.
#define __CUTOCL_EXCHANGES(Type, suffix)                                                           \
  __CUTOCL_SHUFFLE(shfl, Type, suffix, int)                                                        \
  __CUTOCL_SHUFFLE(shfl_up, Type, suffix, unsigned)                                                \
  __CUTOCL_SHUFFLE(shfl_down, Type, suffix, unsigned)                                              \
  __CUTOCL_SHUFFLE(shfl_xor, Type, suffix, int)                                                    \
  __device__ unsigned __match_any_sync(unsigned mask, Type value)                                  \
      __CUTOCL_WARP("cutocl_match_any_" suffix);                                                   \
  __device__ unsigned __cutocl_match_all(unsigned mask, Type value)                                \
      __CUTOCL_WARP("cutocl_match_all_" suffix);                                                   \
  __device__ inline unsigned __match_all_sync(unsigned mask, Type value, int *all_equal) {         \
    const unsigned lanes = __cutocl_match_all(mask, value);                                        \
    *all_equal = lanes != 0;                                                                       \
    return lanes;                                                                                  \
  }

__CUTOCL_EXCHANGES(int, "int")
__CUTOCL_EXCHANGES(unsigned, "uint")
__CUTOCL_EXCHANGES(long, "long")
__CUTOCL_EXCHANGES(unsigned long, "ulong")
__CUTOCL_EXCHANGES(long long, "long")
__CUTOCL_EXCHANGES(unsigned long long, "ulong")
__CUTOCL_EXCHANGES(float, "float")
__CUTOCL_EXCHANGES(double, "double")

#undef __CUTOCL_EXCHANGES
#undef __CUTOCL_SHUFFLE

#define __CUTOCL_REDUCE(operation, Type, suffix)                                                   \
  __device__ Type __reduce_##operation##_sync(unsigned mask, Type value)                           \
      __CUTOCL_WARP("cutocl_reduce_" #operation "_" suffix);

__CUTOCL_REDUCE(add, int, "int")
__CUTOCL_REDUCE(add, unsigned, "uint")
__CUTOCL_REDUCE(min, int, "int")
__CUTOCL_REDUCE(min, unsigned, "uint")
__CUTOCL_REDUCE(max, int, "int")
__CUTOCL_REDUCE(max, unsigned, "uint")

#undef __CUTOCL_REDUCE

__device__ unsigned __reduce_and_sync(unsigned mask, unsigned value)
    __CUTOCL_WARP("cutocl_reduce_and");
__device__ unsigned __reduce_or_sync(unsigned mask, unsigned value)
    __CUTOCL_WARP("cutocl_reduce_or");
__device__ unsigned __reduce_xor_sync(unsigned mask, unsigned value)
    __CUTOCL_WARP("cutocl_reduce_xor");
