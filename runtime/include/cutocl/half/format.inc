// Defines one 16-bit floating-point format. Its header sets these macros, which end here:
//
//   __Scalar, __Pair, __RAW(count)   its types
//   __Other                          the other format's scalar
//   __Format                         a namespace for its operations on bits
//   __FORMAT_NAME, __FRACTION_BITS   its name in runtime/device, and its precision
//   __NAME(before, after)            a function name with the format's name in the middle
//   __NO_CONVERSIONS, __NO_OPERATORS, __NO_PAIR_OPERATORS   if the program has opted out

#include "rounding.h"
#ifdef __CUDACC__
#include "../device.h"
#endif

#define __CUTOCL_THIN __CUTOCL_EXPAND __CUTOCL_NAMED __CUTOCL_BOTH

extern "C++" {
// Each part builds on those before it.
#include "types.inc"

#include "conversions.inc"

#include "comparisons.inc"

#include "arithmetic.inc"

#ifdef __CUDACC__
#include "device.inc"
#endif
}

#undef __Scalar
#undef __Pair
#undef __RAW
#undef __Other
#undef __Format
#undef __FORMAT_NAME
#undef __FRACTION_BITS
#undef __NAME
#undef __NO_CONVERSIONS
#undef __NO_OPERATORS
#undef __NO_PAIR_OPERATORS
