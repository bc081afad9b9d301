// Macros for the other files here, each of which replaces a built-in by cutocl_nvidia_NAME. That
// must take all the types that the built-in does.

#define CUTOCL_OVERLOAD(T, name) static T __attribute__((overloadable)) cutocl_nvidia_##name
#define CUTOCL_KEEP_UNARY(T, name) CUTOCL_OVERLOAD(T, name)(T x) { return name(x); }
#define CUTOCL_KEEP_BINARY(T, name) CUTOCL_OVERLOAD(T, name)(T x, T y) { return name(x, y); }
#define CUTOCL_FOR_VECTORS(keep, T, name) \
  keep(T##2, name) keep(T##3, name) keep(T##4, name) keep(T##8, name) keep(T##16, name)

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define CUTOCL_KEEP_OTHERS(keep, T, name) \
  keep(T, name) CUTOCL_FOR_VECTORS(keep, float, name) CUTOCL_FOR_VECTORS(keep, double, name)
