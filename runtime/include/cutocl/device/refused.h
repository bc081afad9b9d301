// CUDA's device functions that OpenCL has no means for. Each is an error only where a kernel
// reaches it.
#pragma once

#include "../../driver_types.h"
#include "atomics.h"
#include "c_library.h"

#ifdef __CUTOCL_TRANSLATOR__
#define __CUTOCL_ABSENT(advice, ...)                                                               \
  __CUTOCL_REFUSE("unsupported-builtin", advice) __device__ __VA_ARGS__;
#else
#define __CUTOCL_ABSENT(advice, ...) __CUTOCL_ROW("", __VA_ARGS__)
#endif

#define __CUTOCL_CLUSTERS(...)                                                                     \
  __CUTOCL_ABSENT(                                                                                 \
      "the device has no clusters, as cudaDevAttrClusterLaunch says; share through global memory", \
      __VA_ARGS__)
__CUTOCL_CLUSTERS(void *__cluster_map_shared_rank(const void *, unsigned))
__CUTOCL_CLUSTERS(unsigned __cluster_query_shared_rank(const void *))
__CUTOCL_CLUSTERS(uint2 __cluster_map_shared_multicast(const void *, unsigned))
__CUTOCL_CLUSTERS(unsigned __clusterDimIsSpecified())
__CUTOCL_CLUSTERS(unsigned __clusterRelativeBlockRank())
__CUTOCL_CLUSTERS(unsigned __clusterSizeInBlocks())
__CUTOCL_CLUSTERS(dim3 __clusterDim())
__CUTOCL_CLUSTERS(dim3 __clusterRelativeBlockIdx())
__CUTOCL_CLUSTERS(dim3 __clusterGridDimInClusters())
__CUTOCL_CLUSTERS(dim3 __clusterIdx())
__CUTOCL_CLUSTERS(void __cluster_barrier_arrive())
__CUTOCL_CLUSTERS(void __cluster_barrier_arrive_relaxed())
__CUTOCL_CLUSTERS(void __cluster_barrier_wait())
__CUTOCL_CLUSTERS(void __threadfence_cluster())

#define __CUTOCL_GRAPHS(...)                                                                       \
  __CUTOCL_ABSENT(                                                                                 \
      "a kernel cannot launch or change a graph; use a conditional node, or do it on the host",    \
      __VA_ARGS__)
__CUTOCL_GRAPHS(cudaGraphExec_t cudaGetCurrentGraphExec())
__CUTOCL_GRAPHS(cudaError_t cudaGraphKernelNodeSetEnabled(cudaGraphDeviceNode_t, bool))
__CUTOCL_GRAPHS(cudaError_t cudaGraphKernelNodeSetGridDim(cudaGraphDeviceNode_t, dim3))
__CUTOCL_GRAPHS(cudaError_t cudaGraphKernelNodeSetParam(cudaGraphDeviceNode_t, size_t, const void *,
                                                        size_t))
__CUTOCL_GRAPHS(cudaError_t cudaGraphKernelNodeUpdatesApply(const cudaGraphKernelNodeUpdate *,
                                                            size_t))
template <class T>
__CUTOCL_GRAPHS(cudaError_t cudaGraphKernelNodeSetParam(cudaGraphDeviceNode_t, size_t, const T &))

#define __CUTOCL_TO_GENERIC(space)                                                                 \
  __CUTOCL_ABSENT("keep the pointer itself; its address space is inferred",                        \
                  void *__cvta_##space##_to_generic(size_t))
__CUTOCL_TO_GENERIC(local) __CUTOCL_TO_GENERIC(constant) __CUTOCL_TO_GENERIC(grid_constant)

#define __CUTOCL_WIDE_ATOMIC(name, ...)                                                            \
  template <class T, typename std::enable_if<sizeof(T) == 16, int>::type = 0>                      \
  __CUTOCL_ABSENT("OpenCL's atomics have at most 64 bits; guard the value with a lock",            \
                  T name(T *, __VA_ARGS__))
    __CUTOCL_EACH_SCOPE(__CUTOCL_WIDE_ATOMIC, atomicExch,
                        T) __CUTOCL_EACH_SCOPE(__CUTOCL_WIDE_ATOMIC, atomicCAS, T, T)

#if defined(__SIZEOF_FLOAT128__) || defined(__FLOAT128__)
#define __CUTOCL_QUAD(Result, name, ...)                                                           \
  __CUTOCL_ABSENT("OpenCL has no 128-bit floats; use double", Result __nv_fp128_##name(__VA_ARGS__))
#define __CUTOCL_QUADS(a, b, c, ...)                                                               \
  __CUTOCL_QUAD(__float128, a, __VA_ARGS__)                                                        \
  __CUTOCL_QUAD(__float128, b, __VA_ARGS__) __CUTOCL_QUAD(__float128, c, __VA_ARGS__)
        __CUTOCL_QUADS(sqrt, sin, cos, __float128) __CUTOCL_QUADS(tan, asin, acos, __float128)
            __CUTOCL_QUADS(atan, exp, exp2, __float128) __CUTOCL_QUADS(
                exp10, expm1, log, __float128) __CUTOCL_QUADS(log2, log10, log1p, __float128)
                __CUTOCL_QUADS(sinh, cosh, tanh, __float128) __CUTOCL_QUADS(
                    asinh, acosh, atanh, __float128) __CUTOCL_QUADS(trunc, floor, ceil, __float128)
                    __CUTOCL_QUADS(round, rint, fabs,
                                   __float128) __CUTOCL_QUADS(add, sub, mul, __float128, __float128)
                        __CUTOCL_QUADS(div, pow, hypot, __float128, __float128)
                            __CUTOCL_QUADS(fmax, fmin, fdim, __float128, __float128)
                                __CUTOCL_QUADS(fmod, remainder, copysign, __float128, __float128)
                                    __CUTOCL_QUAD(__float128, fma, __float128, __float128,
                                                  __float128) __CUTOCL_QUAD(__float128, frexp,
                                                                            __float128, int *)
                                        __CUTOCL_QUAD(__float128, modf, __float128, __float128 *)
                                            __CUTOCL_QUAD(__float128, ldexp, __float128, int)
                                                __CUTOCL_QUAD(int, ilogb, __float128)
                                                    __CUTOCL_QUAD(int, isnan, __float128)
                                                        __CUTOCL_QUAD(int, isunordered, __float128,
                                                                      __float128)
#endif
