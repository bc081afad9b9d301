// Conversions from real numbers to integers, as NVIDIA's hardware makes them.

// Saturates. NaN gives the top bit alone, whatever the integer's sign.
static TYPE cutocl_to_TYPE_from_double(double x) {
  return isnan(x) ? (TYPE)(1UL << (8 * sizeof(TYPE) - 1)) : convert_TYPE_sat_rtz(x);
}

// Saturates. For a 64-bit integer NaN gives the top bit alone.
static TYPE cutocl_to_TYPE_from_float(float x) {
  return isnan(x) ? (TYPE)(1UL << 63) : convert_TYPE_sat_rtz(x);
}
