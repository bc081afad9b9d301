// make_float4 and its kin. Also valid C.
#pragma once
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

#ifdef __cplusplus
#define __CUTOCL_MAKE(V, parameters, ...)                                                          \
  __CUTOCL_EXPAND __CUTOCL_BOTH V make_##V parameters { return V{__VA_ARGS__}; }
#else
#define __CUTOCL_MAKE(V, parameters, ...)                                                          \
  __CUTOCL_BOTH V make_##V parameters { return (V){__VA_ARGS__}; }
#endif

#define __CUTOCL_MAKE_4(V, T) __CUTOCL_MAKE(V, (T x, T y, T z, T w), x, y, z, w)

#define __CUTOCL_MAKERS(name, T)                                                                   \
  __CUTOCL_MAKE(name##1, (T x), x)                                                                 \
  __CUTOCL_MAKE(name##2, (T x, T y), x, y)                                                         \
  __CUTOCL_MAKE(name##3, (T x, T y, T z), x, y, z)                                                 \
  __CUTOCL_MAKE_4(name##4, T)

#define __CUTOCL_WIDE_MAKERS(name, T)                                                              \
  __CUTOCL_MAKERS(name, T)                                                                         \
  __CUTOCL_MAKE_4(name##4_16a, T)                                                                  \
  __CUTOCL_MAKE_4(name##4_32a, T)

__CUTOCL_MAKERS(char, signed char)
__CUTOCL_MAKERS(uchar, unsigned char)
__CUTOCL_MAKERS(short, short)
__CUTOCL_MAKERS(ushort, unsigned short)
__CUTOCL_MAKERS(int, int)
__CUTOCL_MAKERS(uint, unsigned int)
__CUTOCL_MAKERS(float, float)
__CUTOCL_WIDE_MAKERS(long, long)
__CUTOCL_WIDE_MAKERS(ulong, unsigned long)
__CUTOCL_WIDE_MAKERS(longlong, long long)
__CUTOCL_WIDE_MAKERS(ulonglong, unsigned long long)
__CUTOCL_WIDE_MAKERS(double, double)

#undef __CUTOCL_WIDE_MAKERS
#undef __CUTOCL_MAKERS
#undef __CUTOCL_MAKE_4
#undef __CUTOCL_MAKE
