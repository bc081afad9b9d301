// Arithmetic with a stated rounding. The portable forms round to nearest, find the sign of the
// error exactly, and step to the neighbour if the direction asks for it.

#define cutocl_asm_type_float ".f32"

#define cutocl_asm_type_double ".f64"

#define cutocl_asm_register_float "f"

#define cutocl_asm_register_double "d"

// Sets `result` by a PTX instruction over the operands %1, %2 and %3.
#define cutocl_asm_TYPE(result, instruction, operands, a, b, c)                                    \
  __asm__(instruction cutocl_asm_type_TYPE " %0, " operands ";"                                    \
          : "=" cutocl_asm_register_TYPE(result)                                                   \
          : cutocl_asm_register_TYPE(a), cutocl_asm_register_TYPE(b), cutocl_asm_register_TYPE(c))

#define cutocl_asm_directed_TYPE(result, direction, operation, operands, a, b, c)                  \
  if (direction == 'z')                                                                            \
    cutocl_asm_TYPE(result, operation ".rz", operands, a, b, c);                                   \
  else if (direction == 'u')                                                                       \
    cutocl_asm_TYPE(result, operation ".rp", operands, a, b, c);                                   \
  else                                                                                             \
    cutocl_asm_TYPE(result, operation ".rm", operands, a, b, c)

// Never fused with a multiplication.
static TYPE cutocl_add_rn_TYPE(TYPE a, TYPE b) {
#ifdef CUTOCL_NVIDIA
  cutocl_asm_TYPE(a, "add.rn", "%1, %2", a, b, b);
  return a;
#else
  return a + b;
#endif
}

// Never fused with an addition.
static TYPE cutocl_mul_rn_TYPE(TYPE a, TYPE b) {
#ifdef CUTOCL_NVIDIA
  cutocl_asm_TYPE(a, "mul.rn", "%1, %2", a, b, b);
  return a;
#else
  volatile TYPE product = a * b;
  return product;
#endif
}

// Only doubles are sure to be rounded correctly, whatever the device and the build's options.
#define cutocl_quotient_float cutocl_corrected_divide

#define cutocl_quotient_double(a, b) ((a) / (b))

#define cutocl_root_float cutocl_corrected_sqrt

#define cutocl_root_double sqrt

static TYPE cutocl_div_rn_TYPE(TYPE a, TYPE b) {
#ifdef CUTOCL_NVIDIA
  cutocl_asm_TYPE(a, "div.rn", "%1, %2", a, b, b);
  return a;
#else
  return cutocl_quotient_TYPE(a, b);
#endif
}

static TYPE cutocl_rcp_rn_TYPE(TYPE a) {
#ifdef CUTOCL_NVIDIA
  cutocl_asm_TYPE(a, "rcp.rn", "%1", a, a, a);
  return a;
#else
  return cutocl_quotient_TYPE(1, a);
#endif
}

static TYPE cutocl_sqrt_rn_TYPE(TYPE a) {
#ifdef CUTOCL_NVIDIA
  cutocl_asm_TYPE(a, "sqrt.rn", "%1", a, a, a);
  return a;
#else
  return cutocl_root_TYPE(a);
#endif
}

// Refines the estimate y with the residual 1 - x y y, which fma yields almost exactly.
static float cutocl_rsqrt_rn(float x) {
  float y = rsqrt(x);
  if (!isnormal(y))
    return y;
  float product = cutocl_mul_rn_float(x, y);
  float residual = fma(-fma(x, y, -product), y, fma(-product, y, 1.0f));
  return fma(y * residual, fma(0.375f, residual, 0.5f), y);
}

// `error` has the sign of the exact result minus `nearest`, and is NaN if an operand is not finite.
static TYPE cutocl_direct_TYPE(TYPE nearest, TYPE error, char direction) {
  if (direction == 'z')
    direction = signbit(nearest) ? 'u' : 'd';
  if (direction == 'u' ? error > 0 : error < 0)
    return nextafter(nearest, copysign((TYPE)INFINITY, error));
  return nearest;
}

// What rounding took from the sum of a and b.
static TYPE cutocl_sum_error_TYPE(TYPE a, TYPE b) {
  TYPE sum = a + b;
  return fabs(a) > fabs(b) ? (a - sum) + b : (b - sum) + a;
}

static TYPE cutocl_add_directed_TYPE(TYPE a, TYPE b, char direction) {
#ifdef CUTOCL_NVIDIA
  cutocl_asm_directed_TYPE(a, direction, "add", "%1, %2", a, b, b);
  return a;
#else
  // A sum that cancels is -0 when rounded down.
  if (a == -b && isfinite(a))
    return direction == 'd' && (signbit(a) || signbit(b)) ? -(TYPE)0 : a + b;
  return cutocl_direct_TYPE(a + b, cutocl_sum_error_TYPE(a, b), direction);
#endif
}

static TYPE cutocl_mul_directed_TYPE(TYPE a, TYPE b, char direction) {
#ifdef CUTOCL_NVIDIA
  cutocl_asm_directed_TYPE(a, direction, "mul", "%1, %2", a, b, b);
  return a;
#else
  // Without their exponents, the error cannot underflow.
  int ea, eb;
  TYPE ma = frexp(a, &ea), mb = frexp(b, &eb);
  return cutocl_direct_TYPE(a * b, fma(ma, mb, -ldexp(a * b, -ea - eb)), direction);
#endif
}

static TYPE cutocl_div_directed_TYPE(TYPE a, TYPE b, char direction) {
#ifdef CUTOCL_NVIDIA
  cutocl_asm_directed_TYPE(a, direction, "div", "%1, %2", a, b, b);
  return a;
#else
  int ea, eb;
  TYPE ma = frexp(a, &ea), mb = frexp(b, &eb), nearest = cutocl_quotient_TYPE(a, b);
  return cutocl_direct_TYPE(nearest, fma(-ldexp(nearest, eb - ea), mb, ma) * mb, direction);
#endif
}

static TYPE cutocl_sqrt_directed_TYPE(TYPE a, char direction) {
#ifdef CUTOCL_NVIDIA
  cutocl_asm_directed_TYPE(a, direction, "sqrt", "%1", a, a, a);
  return a;
#else
  int exponent;
  TYPE nearest = cutocl_root_TYPE(a), root = frexp(nearest, &exponent);
  return cutocl_direct_TYPE(nearest, fma(-root, root, ldexp(a, -2 * exponent)), direction);
#endif
}

// The sign of a b + c - nearest, for operands close enough to 1 that nothing underflows. This is
// Boldo and Muller's error of a fused multiply-add.
static TYPE cutocl_fma_error_TYPE(TYPE a, TYPE b, TYPE c, TYPE nearest) {
  if (fma(a, b, c) != nearest)
    return fma(a, b, c) - nearest;
  TYPE product = cutocl_mul_rn_TYPE(a, b), rest = fma(a, b, -product);
  TYPE small = c + rest;
  TYPE error = ((product + small) - nearest) + cutocl_sum_error_TYPE(product, small);
  return error + cutocl_sum_error_TYPE(c, rest);
}

static TYPE cutocl_fma_directed_TYPE(TYPE a, TYPE b, TYPE c, char direction) {
#ifdef CUTOCL_NVIDIA
  cutocl_asm_directed_TYPE(a, direction, "fma", "%1, %2, %3", a, b, c);
  return a;
#else
  TYPE nearest = fma(a, b, c);
  if (!isfinite(a) || !isfinite(b) || !isfinite(c))
    return nearest;
  if (a == 0 || b == 0)
    return cutocl_add_directed_TYPE(a * b, c, direction);
  if (c == 0)
    return cutocl_mul_directed_TYPE(a, b, direction);
  int ea, eb, ec;
  TYPE ma = frexp(a, &ea), mb = frexp(b, &eb), mc = frexp(c, &ec);
  // A term far below the other counts by its sign alone.
  int top = max(ea + eb, ec), lowest = -14 * (int)sizeof(TYPE);
  TYPE error = cutocl_fma_error_TYPE(ldexp(ma, max(ea + eb - top, lowest)), mb,
                                     ldexp(mc, max(ec - top, lowest)), ldexp(nearest, -top));
  if (nearest == 0 && error == 0 && direction == 'd')
    return -(TYPE)0;
  return cutocl_direct_TYPE(nearest, error, direction);
#endif
}

// OpenCL leaves the result for 0 and NaN to the device.
static int cutocl_ilogb_TYPE(TYPE x) { return x == 0 || isnan(x) ? INT_MIN : ilogb(x); }

// OpenCL's result for NaN is 0.
static long cutocl_whole_to_long_TYPE(TYPE x) { return isnan(x) ? LONG_MIN : convert_long_sat(x); }
