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

#ifdef CUTOCL_NVIDIA
#define cutocl_fast_divide native_divide
#else
#define cutocl_fast_divide(x, y) ((x) / (y))
#endif

// As in CUDA, a negative base gives NaN.
#ifdef CUTOCL_NVIDIA
#define cutocl_fast_pow(x, y) native_exp2((y) * native_log2(x))
#else
#define cutocl_fast_pow powr
#endif

#define cutocl_fast_tanh tanh
