// Minima and maxima of reals. OpenCL leaves open what fmin and fmax do with two zeros or with a
// signalling NaN. Each choice is written so that a constant `b` leaves one comparison.

// As in CUDA, -0 is below 0, and a NaN gives way to a number.
static float cutocl_fminf(float a, float b) {
#ifdef CUTOCL_NVIDIA
  return fmin(a, b);
#else
  return (signbit(b) ? a < b : a <= b) || isnan(b) ? a : b;
#endif
}

// As in CUDA, 0 is above -0, and a NaN gives way to a number.
static float cutocl_fmaxf(float a, float b) {
#ifdef CUTOCL_NVIDIA
  return fmax(a, b);
#else
  return (signbit(b) ? a >= b : a > b) || isnan(b) ? a : b;
#endif
}

// As in CUDA, -0 is below 0, and a NaN gives way to a number.
static double cutocl_fmin(double a, double b) {
#ifdef CUTOCL_NVIDIA
  return fmin(a, b);
#else
  return (signbit(b) ? a < b : a <= b) || isnan(b) ? a : b;
#endif
}

// As in CUDA, 0 is above -0, and a NaN gives way to a number.
static double cutocl_fmax(double a, double b) {
#ifdef CUTOCL_NVIDIA
  return fmax(a, b);
#else
  return (signbit(b) ? a >= b : a > b) || isnan(b) ? a : b;
#endif
}
