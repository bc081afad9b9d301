// Under -cl-denorms-are-zero the driver still scales subnormal operands of its approximate
// instructions, where CUDA's -ftz=true takes them as zero, and so saves three instructions in four.

#define CUTOCL_FLUSHED(name, instruction)                                                          \
  static float cutocl_flushed_##name(float x) {                                                    \
    __asm__(instruction ".approx.ftz.f32 %0, %0;" : "+f"(x));                                      \
    return x;                                                                                      \
  }
CUTOCL_FLUSHED(exp2, "ex2")
CUTOCL_FLUSHED(log2, "lg2")
CUTOCL_FLUSHED(rsqrt, "rsqrt")
CUTOCL_FLUSHED(sqrt, "sqrt")

#define CUTOCL_NATIVE(name, value)                                                                 \
  CUTOCL_OVERLOAD(float, name)(float x) { return value; }                                          \
  CUTOCL_FOR_VECTORS(CUTOCL_KEEP_UNARY, float, name)
CUTOCL_NATIVE(native_exp2, cutocl_flushed_exp2(x))
CUTOCL_NATIVE(native_exp, cutocl_flushed_exp2(x * M_LOG2E_F))
CUTOCL_NATIVE(native_log2, cutocl_flushed_log2(x))
CUTOCL_NATIVE(native_log, cutocl_flushed_log2(x) * M_LN2_F)

CUTOCL_OVERLOAD(float, native_divide)(float x, float y) {
  __asm__("div.approx.ftz.f32 %0, %0, %1;" : "+f"(x) : "f"(y));
  return x;
}
CUTOCL_FOR_VECTORS(CUTOCL_KEEP_BINARY, float, native_divide)

CUTOCL_OVERLOAD(float, rsqrt)(float x) { return cutocl_flushed_rsqrt(x); }
CUTOCL_KEEP_OTHERS(CUTOCL_KEEP_UNARY, double, rsqrt)

#define native_exp2 cutocl_own_native_exp2
#define native_exp cutocl_own_native_exp
#define native_log2 cutocl_own_native_log2
#define native_log cutocl_own_native_log
#define native_divide cutocl_own_native_divide
#define rsqrt cutocl_own_rsqrt

#ifndef CUTOCL_PRECISE_SQRT
CUTOCL_OVERLOAD(float, sqrt)(float x) { return cutocl_flushed_sqrt(x); }
CUTOCL_KEEP_OTHERS(CUTOCL_KEEP_UNARY, double, sqrt)
#define sqrt cutocl_own_sqrt
#endif
