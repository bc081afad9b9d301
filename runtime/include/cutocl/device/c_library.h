// The parts of the C library that device code may call, and the system headers that nvcc includes
// unasked.
#pragma once

#include "allocation.h"
#include "opencl.h"

#ifdef __CUTOCL_TRANSLATOR__

extern "C" {
__CUTOCL_ROW("printf", int printf(const char *, ...))
}

// Device compilers unroll these loops when the size is a small constant.

inline __device__ void *memcpy(void *to, const void *from, __SIZE_TYPE__ size) {
  for (__SIZE_TYPE__ i = 0; i < size; ++i)
    ((unsigned char *)to)[i] = ((const unsigned char *)from)[i];
  return to;
}

inline __device__ void *memset(void *to, int value, __SIZE_TYPE__ size) {
  for (__SIZE_TYPE__ i = 0; i < size; ++i)
    ((unsigned char *)to)[i] = value;
  return to;
}

#endif

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <cmath>
#include <cstdlib>
#include <limits>
#include <new>
#include <type_traits>
#include <utility>
