// Macros for the files in the folders nvidia and mesa, which replace a built-in by cutocl_own_NAME.
// That must take all the types that the built-in does. Only an edited port has vectors.

#define CUTOCL_OVERLOAD(T, name) static T __attribute__((overloadable)) cutocl_own_##name
#define CUTOCL_KEEP_UNARY(T, name) CUTOCL_OVERLOAD(T, name)(T x) { return name(x); }
#define CUTOCL_KEEP_BINARY(T, name) CUTOCL_OVERLOAD(T, name)(T x, T y) { return name(x, y); }
#define CUTOCL_FOR_VECTORS(keep, T, name) \
  keep(T##2, name) keep(T##3, name) keep(T##4, name) keep(T##8, name) keep(T##16, name)

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define CUTOCL_IF_DOUBLES(code) code
#else
#define CUTOCL_IF_DOUBLES(code)
#endif
#define CUTOCL_KEEP_VECTORS(keep, name) \
  CUTOCL_FOR_VECTORS(keep, float, name) CUTOCL_IF_DOUBLES(CUTOCL_FOR_VECTORS(keep, double, name))
#define CUTOCL_KEEP_OTHERS(keep, T, name) keep(T, name) CUTOCL_KEEP_VECTORS(keep, name)

// For a conversion to T that is replaced for doubles.
#define CUTOCL_KEEP_CONVERSION(T, name, From) CUTOCL_OVERLOAD(T, name)(From x) { return name(x); }
#define CUTOCL_KEEP_CONVERSIONS(T, name)                                                           \
  CUTOCL_KEEP_CONVERSION(T, name, float) CUTOCL_KEEP_CONVERSION(T, name, int)                      \
  CUTOCL_KEEP_CONVERSION(T, name, uint) CUTOCL_KEEP_CONVERSION(T, name, long)                      \
  CUTOCL_KEEP_CONVERSION(T, name, ulong)
