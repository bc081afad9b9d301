// The software arithmetic of runtime/device, with the integer built-ins that it calls, as an object
// file for the host. The linker drops the functions that no test calls.

#define static
#define TYPE float
#define convert_TYPE_sat (float)
#define __SPACE __private
#define BUILTIN __attribute__((overloadable))

BUILTIN int clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
BUILTIN ulong clz(ulong x) { return x == 0 ? 64 : __builtin_clzl(x); }
BUILTIN uint abs(int x) { return x < 0 ? -(uint)x : x; }
BUILTIN ulong abs(long x) { return x < 0 ? -(ulong)x : x; }
BUILTIN int min(int a, int b) { return a < b ? a : b; }
BUILTIN int max(int a, int b) { return a < b ? b : a; }
BUILTIN ulong mul_hi(ulong a, ulong b) { return (unsigned __int128)a * b >> 64; }
BUILTIN long mul_hi(long a, long b) { return (__int128)a * b >> 64; }
BUILTIN int isnormal(float x) { return __builtin_isnormal(x); }

// A device's root may be three places off.
BUILTIN float sqrt(float x) {
  float root = __builtin_sqrtf(x);
  bool is_exact = !isnormal(root) || x == 1;
  return is_exact ? root : as_float(as_int(root) + as_int(x) % 7 - 3);
}

#include "wide.cl"
#include "division.cl"
#include "soft/real.cl"
#include "soft/tables.cl"
#include "soft/arithmetic.cl"
#include "soft/conversions.cl"
#include "soft/exponential.cl"
#include "soft/trigonometric.cl"
#include "soft/special.cl"
