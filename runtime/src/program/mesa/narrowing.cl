// Replaces the conversions of a double to a float in a direction, where the driver's take the nearest.

#ifdef cl_khr_fp64
#define CUTOCL_NARROWING(name, direction)                                                          \
  CUTOCL_OVERLOAD(float, name)(double x) {                                                         \
    return cutocl_own_soft_convert_float(as_ulong(x), direction);                                  \
  }                                                                                                \
  CUTOCL_KEEP_CONVERSIONS(float, name)
CUTOCL_NARROWING(convert_float_rtp, 'u')
CUTOCL_NARROWING(convert_float_rtn, 'd')
CUTOCL_NARROWING(convert_float_rtz, 'z')

#define convert_float_rtp cutocl_own_convert_float_rtp
#define convert_float_rtn cutocl_own_convert_float_rtn
#define convert_float_rtz cutocl_own_convert_float_rtz
#endif
