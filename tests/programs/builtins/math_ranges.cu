// The math functions hold over their whole range: for subnormals, huge arguments, infinities, NaNs
// and ties. With an argument, the program prints the largest errors.
// also on: rusticl
// expected from: the host's long double functions, which the program compares
#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "digest.h"

using namespace std;
typedef long double Exact;
const int kCount = 4096;

template <class T> struct Operands {
  T x, y, z;
  int n;
};

template <class T> __host__ __device__ T fraction(T x) {
  int exponent;
  return frexp(x, &exponent);
}

template <class T> __host__ __device__ int exponent(T x) {
  int exponent;
  frexp(x, &exponent);
  return isfinite(x) ? exponent : 0;
}

template <class T> __host__ __device__ T whole_part(T x) {
  T whole;
  modf(x, &whole);
  return whole;
}

// The rest, and the quotient's last bits.
template <class T> __host__ __device__ T rest(T x, T y, int *bits = nullptr) {
  int quotient;
  const T rest = remquo(x, y, &quotient);
  if (bits)
    *bits = isnan(rest) ? 0 : quotient % 8;
  return rest;
}

template <class T> __host__ __device__ int quotient(T x, T y) {
  int bits;
  rest(x, y, &bits);
  return bits;
}

template <class T> __host__ __device__ T small(T x) { return fabs(x) < T(1e9) ? x : 0; }

// X(expression, bound in ulp). With no bound, the host computes in the same type. The bounds are
// those of math_accuracy.cu.
// clang-format off
#define FUNCTIONS(X) \
  X(fma(x, y, z), 0) X(fraction(x), 0) X(exponent(x), 0) X(ldexp(x, n), 0) X(scalbn(x, n), 0) \
  X(nextafter(x, y), 0) X(fmod(x, y), 0) X(remainder(x, y), 0) X(rest(x, y), 0) \
  X(quotient(x, y), 0) X(logb(x), 0) X(x > 0 && x < z ? ilogb(x) : 0, 0) X(whole_part(x), 0) \
  X(rint(x), 0) X(round(x), 0) X(trunc(x), 0) X(floor(x), 0) X(ceil(x), 0) X(fdim(x, y), 0) \
  X(lrint(small(x)), 0) X(lround(small(x)), 0) X(sqrt(x), 0) X(x / y, 0) X((float)x / 0.f, 0) \
  X(acos(x), 2) X(acosh(x), 4) X(asin(x), 3) X(asinh(x), 3) X(atan(x), 2) X(atanh(x), 3) \
  X(atan2(x, y), 3) X(cbrt(x), 2) X(cos(x), 2) X(cosh(x), 3) X(erf(x), 2) X(erfc(x), 7) \
  X(exp(x), 2) X(exp2(x), 2) X(expm1(x), 2) X(hypot(x, y), 3) X(log(x), 2) X(log2(x), 2) \
  X(log10(x), 2) X(log1p(x), 2) X(pow(x, y), 4) X(sin(x), 2) X(sinh(x), 3) X(tan(x), 4) \
  X(tanh(x), 2) X(fabs(tgamma(x)), 10) X(tgamma(x > -30 ? x : 1), 10) \
  X(lgamma(fabs(x) + 3), 6) X(lgamma(fabs(x) < 0.25f ? x : 0), 6)
// clang-format on

template <class T> __global__ void evaluate(const Operands<T> *operands, T *out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const auto [x, y, z, n] = operands[i];
  int row = 0;
#define STORE(expression, bound) out[kCount * row++ + i] = expression;
  FUNCTIONS(STORE)
}

template <class T> struct Function {
  const char *name;
  double bound;
  Exact (*same)(T x, T y, T z, int n);
  Exact (*exact)(Exact x, Exact y, Exact z, int n);
};

template <class T> T any_real(Source &source) {
  const int fraction_bits = std::numeric_limits<T>::digits - 1;
  const u64 word = source.real(fraction_bits, 8 * sizeof(T) - 1 - fraction_bits);
  T x;
  memcpy(&x, &word, sizeof x);
  return isnan(x) ? NAN : x;  // functions differ in what they make of a signalling one
}

template <class T> double error_of(T found, Exact exact, bool is_rounded) {
  typedef std::numeric_limits<T> Limits;
  if (isnan(found) || isnan(exact))
    return isnan(found) && isnan(exact) ? 0 : INFINITY;
  if (found == (T)exact && (is_rounded || isinf(found) || exact == 0))
    return signbit(found) == signbit(exact) ? 0 : INFINITY;
  const Exact size = std::clamp<Exact>(fabsl(exact), Limits::min(), Limits::max());
  return fabsl(found - exact) / ldexpl(Limits::epsilon(), ilogbl(size));
}

template <class T> void check(const char *type, bool is_verbose) {
#define DESCRIBE(expression, bound)                                                                \
  {#expression, bound, [](T x, T y, T z, int n) -> Exact { return expression; },                   \
   [](Exact x, Exact y, Exact z, int n) -> Exact { return expression; }},
  const std::vector<Function<T>> functions = {FUNCTIONS(DESCRIBE)};
  Source source;
  std::vector<Operands<T>> operands;
  for (int i = 0; i < kCount; ++i) {
    const T x = any_real<T>(source), y = any_real<T>(source);
    const int span = std::numeric_limits<T>::max_exponent * 5;
    operands.push_back(
        {x, y, i % 8 ? any_real<T>(source) : -x * y, (int)(source.next() % span) - span / 2});
  }
  std::vector<T> results(functions.size() * kCount);
  Operands<T> *in;
  T *out;
  cudaMalloc(&in, kCount * sizeof *in);
  cudaMalloc(&out, results.size() * sizeof(T));
  cudaMemcpy(in, operands.data(), kCount * sizeof *in, cudaMemcpyHostToDevice);
  evaluate<<<kCount / 64, 64>>>(in, out);
  cudaMemcpy(results.data(), out, results.size() * sizeof(T), cudaMemcpyDeviceToHost);
  cudaFree(in);
  cudaFree(out);

  size_t within = 0;
  const T *found = results.data();
  for (const Function<T> &f : functions) {
    double worst = 0;
    Operands<T> at = {};
    T result = 0;
    for (const Operands<T> &o : operands) {
      const Exact exact = f.bound ? f.exact(o.x, o.y, o.z, o.n) : f.same(o.x, o.y, o.z, o.n);
      if (const double error = error_of(*found, exact, f.bound == 0); error > worst)
        worst = error, at = o, result = *found;
      ++found;
    }
    within += worst <= f.bound;
    if (is_verbose || worst > f.bound)
      printf("%s %s: %.3g ulp at %a, %a, %a, %d, which gave %a\n", type, f.name, worst, at.x,
             at.y, at.z, at.n, result);
  }
  printf("%s: %zu of %zu within their bounds\n", type, within, functions.size());
}

int main(int argc, char **) {
  check<float>("float", argc > 1);
  check<double>("double", argc > 1);
}
