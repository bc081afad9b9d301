// CUDA's fast float functions. The accuracy of the native_ built-ins is up to each device, so they
// are used only where it is CUDA's own.

#ifdef CUTOCL_NVIDIA
#define cutocl_fast_cos native_cos
#else
#define cutocl_fast_cos cos
#endif

#ifdef CUTOCL_NVIDIA
#define cutocl_fast_exp native_exp
#else
#define cutocl_fast_exp exp
#endif

#ifdef CUTOCL_NVIDIA
#define cutocl_fast_exp10 native_exp10
#else
#define cutocl_fast_exp10 exp10
#endif

#ifdef CUTOCL_NVIDIA
#define cutocl_fast_log native_log
#else
#define cutocl_fast_log log
#endif

#ifdef CUTOCL_NVIDIA
#define cutocl_fast_log10 native_log10
#else
#define cutocl_fast_log10 log10
#endif

#ifdef CUTOCL_NVIDIA
#define cutocl_fast_log2 native_log2
#else
#define cutocl_fast_log2 log2
#endif

#ifdef CUTOCL_NVIDIA
#define cutocl_fast_sin native_sin
#else
#define cutocl_fast_sin sin
#endif

#ifdef CUTOCL_NVIDIA
#define cutocl_fast_tan native_tan
#else
#define cutocl_fast_tan tan
#endif

static float cutocl_fast_divide(float x, float y) {
#ifdef CUTOCL_NVIDIA
  return native_divide(x, y);
#else
  return x / y;
#endif
}

// As in CUDA, a negative base gives NaN.
#ifdef CUTOCL_NVIDIA
#define cutocl_fast_pow(x, y) native_exp2((y) * native_log2(x))
#else
#define cutocl_fast_pow powr
#endif

static float cutocl_fast_tanh(float x) {
#if CUTOCL_NVIDIA_ARCH >= 75
  __asm__("tanh.approx.f32 %0, %0;" : "+f"(x));
  return x;
#else
  return tanh(x);
#endif
}
