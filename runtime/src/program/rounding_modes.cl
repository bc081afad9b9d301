// Stands before a module's source on a driver that rounds a double to the nearest float, whatever
// mode it is asked for.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// The nearest float, or its neighbour if that lies on the wrong side of `x`. The driver would take
// `nearest` for `x` itself, so magnitudes are compared.
static float cutocl_narrow_toward(double x, float toward) {
  float nearest = (float)x;
  bool is_outward = toward != 0 && (toward > 0) == (x > 0);
  bool is_wrong = is_outward ? fabs(nearest) < fabs(x) : fabs(nearest) > fabs(x);
  return is_wrong ? nextafter(nearest, toward) : nearest;
}

#define CUTOCL_TO_FLOAT(mode, type, result) \
  static float __attribute__((overloadable)) cutocl_to_float_##mode(type x) { return result; }
#define CUTOCL_ROUNDING(mode, toward)                              \
  CUTOCL_TO_FLOAT(mode, double, cutocl_narrow_toward(x, toward))   \
  CUTOCL_TO_FLOAT(mode, float, x)                                  \
  CUTOCL_TO_FLOAT(mode, int, convert_float_##mode(x))              \
  CUTOCL_TO_FLOAT(mode, uint, convert_float_##mode(x))             \
  CUTOCL_TO_FLOAT(mode, long, convert_float_##mode(x))             \
  CUTOCL_TO_FLOAT(mode, ulong, convert_float_##mode(x))
CUTOCL_ROUNDING(rtp, INFINITY)
CUTOCL_ROUNDING(rtn, -INFINITY)
CUTOCL_ROUNDING(rtz, 0)

#undef convert_float_rtp
#undef convert_float_rtn
#undef convert_float_rtz
#define convert_float_rtp cutocl_to_float_rtp
#define convert_float_rtn cutocl_to_float_rtn
#define convert_float_rtz cutocl_to_float_rtz
#endif
#line 1
