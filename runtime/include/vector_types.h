// CUDA's vector types and dim3, with CUDA's sizes and alignments. Also valid C.
#pragma once
#define __VECTOR_TYPES_H__

#include "host_defines.h"

#define __CUTOCL_STRUCT(attributes, name, ...)                                                     \
  typedef struct attributes name {                                                                 \
    __VA_ARGS__;                                                                                   \
  } name;

// Three components are never an OpenCL vector, which would be padded to four.
#define __CUTOCL_VECTORS_TO_3(name, T)                                                             \
  __CUTOCL_STRUCT(, name##1, T x)                                                                  \
  __CUTOCL_STRUCT(__CUTOCL_VECTOR __align__(2 * sizeof(T)), name##2, T x, y)                       \
  __CUTOCL_STRUCT(, name##3, T x, y, z)

#define __CUTOCL_NARROW_VECTORS(name, T)                                                           \
  __CUTOCL_VECTORS_TO_3(name, T)                                                                   \
  __CUTOCL_STRUCT(__CUTOCL_VECTOR __align__(4 * sizeof(T)), name##4, T x, y, z, w)

// Four 8-byte components align to 16 in CUDA, and to 32 in OpenCL.
#define __CUTOCL_WIDE_VECTORS(name, T)                                                             \
  __CUTOCL_VECTORS_TO_3(name, T)                                                                   \
  __CUTOCL_STRUCT(__align__(16), name##4, T x, y, z, w)                                            \
  __CUTOCL_STRUCT(__align__(16), name##4_16a, T x, y, z, w)                                        \
  __CUTOCL_STRUCT(__CUTOCL_VECTOR __align__(32), name##4_32a, T x, y, z, w)

__CUTOCL_NARROW_VECTORS(char, signed char)
__CUTOCL_NARROW_VECTORS(uchar, unsigned char)
__CUTOCL_NARROW_VECTORS(short, short)
__CUTOCL_NARROW_VECTORS(ushort, unsigned short)
__CUTOCL_NARROW_VECTORS(int, int)
__CUTOCL_NARROW_VECTORS(uint, unsigned int)
__CUTOCL_NARROW_VECTORS(float, float)
__CUTOCL_WIDE_VECTORS(long, long)
__CUTOCL_WIDE_VECTORS(ulong, unsigned long)
__CUTOCL_WIDE_VECTORS(longlong, long long)
__CUTOCL_WIDE_VECTORS(ulonglong, unsigned long long)
__CUTOCL_WIDE_VECTORS(double, double)

#undef __CUTOCL_WIDE_VECTORS
#undef __CUTOCL_NARROW_VECTORS
#undef __CUTOCL_VECTORS_TO_3
#undef __CUTOCL_STRUCT

typedef struct dim3 {
  unsigned int x, y, z;
#ifdef __cplusplus
  __host__ __device__ constexpr dim3(unsigned int vx = 1, unsigned int vy = 1, unsigned int vz = 1)
      : x(vx), y(vy), z(vz) {}
  __host__ __device__ constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  __host__ __device__ constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;
