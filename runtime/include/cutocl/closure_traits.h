// nvcc's tests of whether a type is that of an extended lambda.
#pragma once

#include "builtin.h"

namespace cutocl {

// `kind` is 0 for any other type, 1 for a __host__ __device__ lambda, 2 for a __device__ one, and 3
// if that also states its result's type.
#ifdef __CUTOCL_TRANSLATOR__
// The translator sets it in each instance.
template <class T> struct __CUTOCL_MARK("closure_traits=") ClosureTraits {
  enum : int { kind = 0 };
};
#else
// The struct that stands for the lambda says it, and names itself so that no heir counts.
template <class Closure, int Kind> struct ExtendedLambda {};

template <class T> struct ClosureTraits {
  template <int Kind> static char (&test(const ExtendedLambda<T, Kind> *))[Kind + 1];
  static char test(...);
  template <class Tagged> static typename Tagged::cutocl_lambda *tag(int);
  template <class> static void *tag(...);
  enum : int { kind = sizeof test(tag<T>(0)) - 1 };
};
#endif
template <class T> struct ClosureTraits<const T> : ClosureTraits<T> {};

}  // namespace cutocl

#define __nv_is_extended_host_device_lambda_closure_type(...)                                      \
  (::cutocl::ClosureTraits<__VA_ARGS__>::kind == 1)
#define __nv_is_extended_device_lambda_closure_type(...)                                           \
  (::cutocl::ClosureTraits<__VA_ARGS__>::kind >= 2)
#define __nv_is_extended_device_lambda_with_preserved_return_type(...)                             \
  (::cutocl::ClosureTraits<__VA_ARGS__>::kind == 3)
