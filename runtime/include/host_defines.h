// CUDA's declaration specifiers. They are Clang's attributes for the translator, and mean
// nothing to the host compiler.
#pragma once
#define __HOST_DEFINES_H__

#include "cutocl/builtin.h"

#ifdef __CUTOCL_TRANSLATOR__
#define __host__ __attribute__((host))
// Host code can name such a function, as in decltype; the translator checks the calls that run.
#define __device__ __attribute__((device, cutocl_visible))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device)) __CUTOCL_MANAGED
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __forceinline__ __inline__ __attribute__((always_inline))
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#define __forceinline__ __inline__
// A keyword in Clang's CUDA mode. Empty here, so that __attribute__((__noinline__)) stays legal.
#ifdef __CUDACC__
#define __noinline__
#endif
#endif

#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __no_return__ __attribute__((noreturn))

// Hints that change no result.
#define __grid_constant__
#define __inline_hint__
#define __maxnreg__(count)
#define __cluster_dims__(...)  // what would show it is refused; see cutocl/device/refused.h
#define __nv_pure__
#define __device_builtin__
#define __cudart_builtin__

#define CUDARTAPI
#define CUDART_CB

// How our own headers declare a function that both sides may call.
#define __CUTOCL_BOTH static __inline__ __host__ __device__
