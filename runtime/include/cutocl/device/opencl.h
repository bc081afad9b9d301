// How our headers declare a built-in, and the OpenCL built-ins that they are written in.
#pragma once

#include "../../vector_types.h"

// __CUTOCL_ROW(name, declaration) declares a device function as the built-in `name`; see builtin.h.
// The declaration must have the result type that OpenCL gives. The host compiler gets a body, so
// that device code which it still sees links.
#ifdef __CUTOCL_TRANSLATOR__
#define __CUTOCL_ROW(name, ...) __CUTOCL_BUILTIN(name) __device__ __VA_ARGS__;
#else
#define __CUTOCL_ROW(name, ...)                                                                    \
  inline __VA_ARGS__ { __builtin_trap(); }
#endif

// A row over a type T.
#define __CUTOCL_GENERIC_ROW(...) template <class T> __CUTOCL_ROW(__VA_ARGS__)

// A device function that leaves no trace in the output. It uses each parameter at most once.
#define __CUTOCL_FORWARD __CUTOCL_EXPAND inline __device__

namespace __cutocl {

// Keeps a parameter out of template argument deduction.
template <class T> struct Identity {
  typedef T type;
};

namespace cl {

__CUTOCL_GENERIC_ROW("abs_diff", T abs_diff(T, T))
__CUTOCL_GENERIC_ROW("add_sat", T add_sat(T, T))
__CUTOCL_GENERIC_ROW("clz", T clz(T))
__CUTOCL_GENERIC_ROW("hadd", T hadd(T, T))
__CUTOCL_GENERIC_ROW("max", T max(T, T))
__CUTOCL_GENERIC_ROW("min", T min(T, T))
__CUTOCL_GENERIC_ROW("popcount", T popcount(T))
__CUTOCL_GENERIC_ROW("rhadd", T rhadd(T, T))
__CUTOCL_GENERIC_ROW("sub_sat", T sub_sat(T, T))
__CUTOCL_GENERIC_ROW("sincos", T sincos(T, T *))

// These two yield an unsigned type for signed operands.
template <class Unsigned, class T>
__CUTOCL_ROW("abs", Unsigned magnitude(T))
template <class Unsigned, class T>
__CUTOCL_ROW("abs_diff", Unsigned distance(T, T))

// The same bits as another type.
template <class To, class From>
__CUTOCL_ROW("as_{type}", To as(From))

template <class To, class From>
__CUTOCL_ROW("convert_{type}_sat", To saturate(From))

}  // namespace cl
}  // namespace __cutocl
