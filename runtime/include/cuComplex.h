// Complex numbers as pairs of floats or doubles. Also valid C.
#pragma once
#define CU_COMPLEX_H_

#include "vector_functions.h"

#include <math.h>

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

// `f` is the suffix of the functions over T.
#define __CUTOCL_COMPLEX(C, T, f)                                                                  \
  __CUTOCL_EXPAND __CUTOCL_BOTH C make_##C(T real, T imaginary) {                                  \
    return make_##T##2(real, imaginary);                                                           \
  }                                                                                                \
  __CUTOCL_EXPAND __CUTOCL_BOTH T cuCreal##f(C a) { return a.x; }                                  \
  __CUTOCL_EXPAND __CUTOCL_BOTH T cuCimag##f(C a) { return a.y; }                                  \
  __CUTOCL_BOTH C cuConj##f(C a) { return make_##C(a.x, -a.y); }                                   \
  __CUTOCL_BOTH C cuCadd##f(C a, C b) { return make_##C(a.x + b.x, a.y + b.y); }                   \
  __CUTOCL_BOTH C cuCsub##f(C a, C b) { return make_##C(a.x - b.x, a.y - b.y); }                   \
  __CUTOCL_BOTH C cuCmul##f(C a, C b) {                                                            \
    return make_##C(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                                 \
  }                                                                                                \
  __CUTOCL_BOTH C cuCfma##f(C a, C b, C c) {                                                       \
    return make_##C((a.x * b.x + c.x) - a.y * b.y, (a.x * b.y + c.y) + a.y * b.x);                 \
  }                                                                                                \
  /* Both operands are scaled first, so that the squares stay in range. */                         \
  __CUTOCL_BOTH C cuCdiv##f(C a, C b) {                                                            \
    const T scale = 1 / (fabs##f(b.x) + fabs##f(b.y));                                             \
    const C top = make_##C(a.x * scale, a.y * scale);                                              \
    const C bottom = make_##C(b.x * scale, b.y * scale);                                           \
    const T inverse = 1 / (bottom.x * bottom.x + bottom.y * bottom.y);                             \
    return make_##C((top.x * bottom.x + top.y * bottom.y) * inverse,                               \
                    (top.y * bottom.x - top.x * bottom.y) * inverse);                              \
  }                                                                                                \
  __CUTOCL_BOTH T cuCabs##f(C a) { return hypot##f(a.x, a.y); }

__CUTOCL_COMPLEX(cuFloatComplex, float, f)
__CUTOCL_COMPLEX(cuDoubleComplex, double, )

__CUTOCL_EXPAND __CUTOCL_BOTH cuComplex make_cuComplex(float real, float imaginary) {
  return make_float2(real, imaginary);
}

__CUTOCL_BOTH cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) {
  return make_double2(a.x, a.y);
}

__CUTOCL_BOTH cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
  return make_float2((float)a.x, (float)a.y);
}
