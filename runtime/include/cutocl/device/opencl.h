// How our headers declare a built-in, and the OpenCL built-ins that they are written in.
#pragma once

#include "../../vector_types.h"

// __CUTOCL_ROW(kind, name, declaration) declares a device function as the OpenCL function `name`,
// where kind picks a mark of builtin.h. The declaration must have the result type that OpenCL
// gives. The host compiler gets a body, so that device code which it still sees links.
#ifdef __CUTOCL_TRANSLATOR__
#define __CUTOCL_MARKED_ROW(mark, name, ...) mark(name) __device__ __VA_ARGS__;
#else
#define __CUTOCL_MARKED_ROW(mark, name, ...)                                                       \
  inline __VA_ARGS__ { __builtin_trap(); }
#endif

// The kind is pasted at once, since a program may have a macro of that name, such as WARP.
#define __CUTOCL_ROW(kind, ...) __CUTOCL_MARKED_ROW(__CUTOCL_##kind, __VA_ARGS__)

// A row over a type T.
#define __CUTOCL_GENERIC_ROW(kind, ...)                                                            \
  template <class T> __CUTOCL_MARKED_ROW(__CUTOCL_##kind, __VA_ARGS__)

// A device function that leaves no trace in the output. It uses each parameter at most once.
#define __CUTOCL_FORWARD __CUTOCL_EXPAND inline __device__

namespace __cutocl {

// Keeps a parameter out of template argument deduction.
template <class T> struct Identity {
  typedef T type;
};

namespace cl {

__CUTOCL_GENERIC_ROW(PURE, "abs_diff", T abs_diff(T, T))
__CUTOCL_GENERIC_ROW(PURE, "add_sat", T add_sat(T, T))
__CUTOCL_GENERIC_ROW(PURE, "clz", T clz(T))
__CUTOCL_GENERIC_ROW(PURE, "hadd", T hadd(T, T))
__CUTOCL_GENERIC_ROW(PURE, "max", T max(T, T))
__CUTOCL_GENERIC_ROW(PURE, "min", T min(T, T))
__CUTOCL_GENERIC_ROW(PURE, "popcount", T popcount(T))
__CUTOCL_GENERIC_ROW(PURE, "rhadd", T rhadd(T, T))
__CUTOCL_GENERIC_ROW(PURE, "sub_sat", T sub_sat(T, T))
__CUTOCL_GENERIC_ROW(MEMORY, "sincos", T sincos(T, T *))

// These two yield an unsigned type for signed operands.
template <class Unsigned, class T>
__CUTOCL_ROW(PURE, "abs", Unsigned magnitude(T))
template <class Unsigned, class T>
__CUTOCL_ROW(PURE, "abs_diff", Unsigned distance(T, T))

// The same bits as another type.
template <class To, class From>
__CUTOCL_ROW(PURE, "as_{type}", To as(From))

template <class To, class From>
__CUTOCL_ROW(PURE, "convert_{type}_sat", To saturate(From))

}  // namespace cl
}  // namespace __cutocl
