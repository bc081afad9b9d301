// The arithmetic and memory access that the other kernels share. The build defines REAL, the
// precision; COMPLEX, 0 or 1; IN and OUT, the types in memory; and SOFT, which is 1 where ulong
// stands for double.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define PASTE_(a, b) a##b
#define PASTE(a, b) PASTE_(a, b)

typedef REAL real;
typedef PASTE(REAL, 2) real2;
typedef PASTE(REAL, 4) real4;

// A software double has no operators. All its bits are 0 when it is.
#if SOFT
#define ADD(a, b) cutocl_soft_add(a, b, 'n')
#define SUB(a, b) cutocl_soft_sub(a, b, 'n')
#define MUL(a, b) cutocl_soft_mul(a, b, 'n')
#define DIV(a, b) cutocl_soft_div(a, b, 'n')
#define NEGATE cutocl_soft_negate
#define SQRT(x) cutocl_soft_sqrt(x, 'n')
#define MATH(name) cutocl_soft_##name
#define FROM_FLOAT cutocl_soft_from_float
#define FROM_LONG(n) cutocl_soft_from_long(n, 'n')
#define TO_FLOAT(x) cutocl_soft_convert_float(x, 'n')
#define TO_LONG(x) cutocl_soft_convert_long(x, 'z')
#else
#define ADD(a, b) ((a) + (b))
#define SUB(a, b) ((a) - (b))
#define MUL(a, b) ((a) * (b))
#define DIV(a, b) ((a) / (b))
#define NEGATE -
#define SQRT sqrt
#define MATH(name) name
#define FROM_FLOAT (real)
#define FROM_LONG (real)
#define TO_FLOAT (float)
#define TO_LONG (long)
#endif

bool is_zero(real x) { return MATH(isequal)(x, (real)0); }
bool is_less(real a, real b) { return MATH(isless)(a, b); }
bool is_nonzero(real2 x) { return !is_zero(x.x) || !is_zero(x.y); }

#if COMPLEX
typedef real2 number;
number narrow(real2 x) { return x; }
real2 widen(number x) { return x; }
number plus(number a, number b) { return (number)(ADD(a.x, b.x), ADD(a.y, b.y)); }
number minus(number a, number b) { return (number)(SUB(a.x, b.x), SUB(a.y, b.y)); }
number times(number a, number b) {
  return (number)(SUB(MUL(a.x, b.x), MUL(a.y, b.y)), ADD(MUL(a.x, b.y), MUL(a.y, b.x)));
}
number times_real(number a, real b) { return (number)(MUL(a.x, b), MUL(a.y, b)); }
number over_real(number a, real b) { return (number)(DIV(a.x, b), DIV(a.y, b)); }
number conjugate(number x) { return (number)(x.x, NEGATE(x.y)); }
number over(number a, number b) {
  real scale = ADD(MATH(fabs)(b.x), MATH(fabs)(b.y));  // keeps the squares in range
  b = over_real(b, scale);
  return over_real(times(over_real(a, scale), conjugate(b)), ADD(MUL(b.x, b.x), MUL(b.y, b.y)));
}
#else
typedef real number;
number narrow(real2 x) { return x.x; }
real2 widen(number x) { return (real2)(x, 0); }
number plus(number a, number b) { return ADD(a, b); }
number minus(number a, number b) { return SUB(a, b); }
number times(number a, number b) { return MUL(a, b); }
number conjugate(number x) { return x; }
number over(number a, number b) { return DIV(a, b); }
#define times_real times
#define over_real over
#endif

number from_real(real x) { return narrow((real2)(x, 0)); }
number conjugate_if(int wanted, number x) { return wanted ? conjugate(x) : x; }
// BLAS's measure of size, which needs no root.
real magnitude(number x) { return ADD(MATH(fabs)(widen(x).x), MATH(fabs)(widen(x).y)); }

ushort to_bfloat(float x) {
  uint bits = as_uint(x);
  return isnan(x) ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

// An 8-bit float has 2 or 3 fraction bits. With 3, it has no infinity, and one NaN of each sign.
float from_fp8(uchar bits, int fraction_bits) {
  ushort wide = fraction_bits == 2 ? bits << 8 : (bits & 0x80) << 8 | (bits & 0x7f) << 7;
  float value = vload_half(0, (half *)&wide);
  return fraction_bits == 2 ? value : (bits & 0x7f) == 0x7f ? NAN : 256 * value;
}

// Saturates, as cuBLASLt does.
uchar to_fp8(float x, int fraction_bits) {
  int least_exponent = fraction_bits == 2 ? -14 : -6;
  float size = fmin(fabs(x), fraction_bits == 2 ? 57344.0f : 448.0f);
  int exponent = max(ilogb(size), least_exponent);
  int significand = rint(ldexp(size, fraction_bits - exponent));
  int bits = ((exponent - least_exponent) << fraction_bits) + significand;
  return isnan(x) ? 0x7f : signbit(x) << 7 | bits;
}

typedef __global char *memory;
#define AT(T, p, i) ((__global T *)(p))[i]
#define load_half(p, i) vload_half(i, (__global half *)(p))
#define load_bfloat(p, i) as_float((uint)AT(ushort, p, i) << 16)
#define load_e4m3(p, i) from_fp8(AT(uchar, p, i), 3)
#define load_e5m2(p, i) from_fp8(AT(uchar, p, i), 2)
#define load_char(p, i) FROM_LONG(AT(char, p, i))
#define load_int(p, i) FROM_LONG(AT(int, p, i))
#define load_long(p, i) FROM_LONG(AT(long, p, i))
#define load_float(p, i) FROM_FLOAT(AT(float, p, i))
#define load_double(p, i) AT(double, p, i)
#define load_float2(p, i) AT(float2, p, i)
#define load_double2(p, i) AT(double2, p, i)
#define load_ulong(p, i) AT(ulong, p, i)
#define load_ulong2(p, i) AT(ulong2, p, i)
#define store_half(p, i, v) vstore_half_rte(TO_FLOAT(widen(v).x), i, (__global half *)(p))
#define store_bfloat(p, i, v) AT(ushort, p, i) = to_bfloat(TO_FLOAT(widen(v).x))
#define store_e4m3(p, i, v) AT(uchar, p, i) = to_fp8(TO_FLOAT(widen(v).x), 3)
#define store_e5m2(p, i, v) AT(uchar, p, i) = to_fp8(TO_FLOAT(widen(v).x), 2)
#define store_char(p, i, v) AT(char, p, i) = (char)TO_LONG(widen(v).x)
#define store_int(p, i, v) AT(int, p, i) = (int)TO_LONG(widen(v).x)
#define store_long(p, i, v) AT(long, p, i) = TO_LONG(widen(v).x)
#define store_float(p, i, v) AT(float, p, i) = TO_FLOAT(widen(v).x)
#define store_double(p, i, v) AT(double, p, i) = widen(v).x
#define store_float2(p, i, v) AT(float2, p, i) = v
#define store_double2(p, i, v) AT(double2, p, i) = v
#define store_ulong(p, i, v) AT(ulong, p, i) = widen(v).x
#define store_ulong2(p, i, v) AT(ulong2, p, i) = v

number load(memory from, long index) { return PASTE(load_, IN)(from, index); }
void store(memory to, long index, number value) { PASTE(store_, OUT)(to, index, value); }

// A layout is the first element's index, then the steps between rows, columns and matrices.
long place(long4 layout, long row, long column, long matrix) {
  return layout.s0 + row * layout.s1 + column * layout.s2 + matrix * layout.s3;
}
