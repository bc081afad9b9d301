// Barriers, fences and warp intrinsics. Their OpenCL C is in runtime/device/warp*.cl.
#pragma once

#include "device/opencl.h"

// clang-format off
__CUTOCL_ROW("barrier", void __syncthreads())
__CUTOCL_ROW("cutocl_syncthreads_count", int __syncthreads_count(int))
__CUTOCL_ROW("cutocl_syncthreads_and", int __syncthreads_and(int))
__CUTOCL_ROW("cutocl_syncthreads_or", int __syncthreads_or(int))
__CUTOCL_ROW("cutocl_syncwarp", void __syncwarp(unsigned = 0xffffffffu))

__CUTOCL_ROW("cutocl_threadfence_block", void __threadfence_block())
__CUTOCL_ROW("cutocl_threadfence", void __threadfence())
__CUTOCL_ROW("cutocl_threadfence_system", void __threadfence_system())

namespace __cutocl {

__CUTOCL_ROW("cutocl_thread_rank", unsigned thread_rank())
__CUTOCL_ROW("cutocl_lane", unsigned lane())
__CUTOCL_ROW("cutocl_block_size", unsigned block_size())
// The mask of the forms without _sync: it covers the lanes that are here, and may cover more.
__CUTOCL_ROW("cutocl_present_lanes", unsigned present_lanes())

}  // namespace __cutocl

__CUTOCL_ROW("cutocl_activemask", unsigned __activemask())
__CUTOCL_ROW("cutocl_ballot", unsigned __ballot_sync(unsigned, int))
__CUTOCL_ROW("cutocl_all", int __all_sync(unsigned, int))
__CUTOCL_ROW("cutocl_any", int __any_sync(unsigned, int))
__CUTOCL_ROW("cutocl_uni", int __uni_sync(unsigned, int))

__CUTOCL_FORWARD unsigned __ballot(int vote) { return __ballot_sync(__cutocl::present_lanes(), vote); }
__CUTOCL_FORWARD int __all(int vote) { return __all_sync(__cutocl::present_lanes(), vote); }
__CUTOCL_FORWARD int __any(int vote) { return __any_sync(__cutocl::present_lanes(), vote); }

__CUTOCL_ROW("cutocl_reduce_add_{type}", int __reduce_add_sync(unsigned, int))
__CUTOCL_ROW("cutocl_reduce_min_{type}", int __reduce_min_sync(unsigned, int))
__CUTOCL_ROW("cutocl_reduce_max_{type}", int __reduce_max_sync(unsigned, int))
__CUTOCL_ROW("cutocl_reduce_add_{type}", unsigned __reduce_add_sync(unsigned, unsigned))
__CUTOCL_ROW("cutocl_reduce_min_{type}", unsigned __reduce_min_sync(unsigned, unsigned))
__CUTOCL_ROW("cutocl_reduce_max_{type}", unsigned __reduce_max_sync(unsigned, unsigned))
__CUTOCL_ROW("cutocl_reduce_and", unsigned __reduce_and_sync(unsigned, unsigned))
__CUTOCL_ROW("cutocl_reduce_or", unsigned __reduce_or_sync(unsigned, unsigned))
__CUTOCL_ROW("cutocl_reduce_xor", unsigned __reduce_xor_sync(unsigned, unsigned))
// clang-format on

#define __CUTOCL_SHUFFLE(form, Type, Lane)                                                         \
  __CUTOCL_ROW("cutocl_" #form "_{type}", Type __##form##_sync(unsigned, Type, Lane, int = 32))    \
  __CUTOCL_FORWARD Type __##form(Type value, Lane lane, int width = 32) {                          \
    return __##form##_sync(__cutocl::present_lanes(), value, lane, width);                         \
  }

// Overloads, not templates, so that narrower arguments are promoted as they are in CUDA.
#define __CUTOCL_EXCHANGES(Type)                                                                   \
  __CUTOCL_SHUFFLE(shfl, Type, int)                                                                \
  __CUTOCL_SHUFFLE(shfl_up, Type, unsigned)                                                        \
  __CUTOCL_SHUFFLE(shfl_down, Type, unsigned)                                                      \
  __CUTOCL_SHUFFLE(shfl_xor, Type, int)                                                            \
  __CUTOCL_ROW("cutocl_match_any_{type1}", unsigned __match_any_sync(unsigned, Type))              \
  __CUTOCL_ROW("cutocl_match_all_{type1}", unsigned __cutocl_match_all(unsigned, Type))            \
  __device__ inline unsigned __match_all_sync(unsigned mask, Type value, int *all_equal) {         \
    const unsigned lanes = __cutocl_match_all(mask, value);                                        \
    *all_equal = lanes != 0;                                                                       \
    return lanes;                                                                                  \
  }

__CUTOCL_EXCHANGES(int)
__CUTOCL_EXCHANGES(unsigned)
__CUTOCL_EXCHANGES(long)
__CUTOCL_EXCHANGES(unsigned long)
__CUTOCL_EXCHANGES(long long)
__CUTOCL_EXCHANGES(unsigned long long)
__CUTOCL_EXCHANGES(float)
__CUTOCL_EXCHANGES(double)

#undef __CUTOCL_EXCHANGES
#undef __CUTOCL_SHUFFLE
