// The arithmetic and memory access that the other kernels share. The build defines REAL, the
// precision; COMPLEX, 0 or 1; and IN and OUT, the types in memory.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define PASTE_(a, b) a##b
#define PASTE(a, b) PASTE_(a, b)

typedef REAL real;
typedef PASTE(REAL, 2) real2;
typedef PASTE(REAL, 4) real4;

#if COMPLEX
typedef real2 number;
number narrow(real2 x) { return x; }
real2 widen(number x) { return x; }
number times(number a, number b) { return (number)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
number conjugate(number x) { return (number)(x.x, -x.y); }
number over(number a, number b) {
  real scale = fabs(b.x) + fabs(b.y);  // keeps the squares in range
  b /= scale;
  return times(a / scale, conjugate(b)) / (b.x * b.x + b.y * b.y);
}
#else
typedef real number;
number narrow(real2 x) { return x.x; }
real2 widen(number x) { return (real2)(x, 0); }
number times(number a, number b) { return a * b; }
number conjugate(number x) { return x; }
number over(number a, number b) { return a / b; }
#endif

number from_real(real x) { return narrow((real2)(x, 0)); }
number conjugate_if(int wanted, number x) { return wanted ? conjugate(x) : x; }
// BLAS's measure of size, which needs no root.
real magnitude(number x) { return fabs(widen(x).x) + fabs(widen(x).y); }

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
#define load_char(p, i) AT(char, p, i)
#define load_int(p, i) AT(int, p, i)
#define load_long(p, i) AT(long, p, i)
#define load_float(p, i) AT(float, p, i)
#define load_double(p, i) AT(double, p, i)
#define load_float2(p, i) AT(float2, p, i)
#define load_double2(p, i) AT(double2, p, i)
#define store_half(p, i, v) vstore_half_rte((float)widen(v).x, i, (__global half *)(p))
#define store_bfloat(p, i, v) AT(ushort, p, i) = to_bfloat(widen(v).x)
#define store_e4m3(p, i, v) AT(uchar, p, i) = to_fp8(widen(v).x, 3)
#define store_e5m2(p, i, v) AT(uchar, p, i) = to_fp8(widen(v).x, 2)
#define store_char(p, i, v) AT(char, p, i) = (char)widen(v).x
#define store_int(p, i, v) AT(int, p, i) = (int)(long)widen(v).x
#define store_long(p, i, v) AT(long, p, i) = (long)widen(v).x
#define store_float(p, i, v) AT(float, p, i) = widen(v).x
#define store_double(p, i, v) AT(double, p, i) = widen(v).x
#define store_float2(p, i, v) AT(float2, p, i) = v
#define store_double2(p, i, v) AT(double2, p, i) = v

number load(memory from, long index) { return PASTE(load_, IN)(from, index); }
void store(memory to, long index, number value) { PASTE(store_, OUT)(to, index, value); }

// A layout is the first element's index, then the steps between rows, columns and matrices.
long place(long4 layout, long row, long column, long matrix) {
  return layout.s0 + row * layout.s1 + column * layout.s2 + matrix * layout.s3;
}
