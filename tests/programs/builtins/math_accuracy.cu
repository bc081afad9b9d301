// Each math function stays within a bound of the host's long double result. With an argument, the
// program prints the largest errors.
// expected from: the host's long double functions, which the program compares
#include <cfloat>
#include <cstdio>
#include <vector>

typedef long double Exact;
const int kCount = 2048;
const Exact kPi = acosl(-1);

Exact bisect(Exact (*rising)(Exact), Exact target, Exact low, Exact high) {
  for (int i = 0; i < 100; ++i)
    (rising((low + high) / 2) < target ? low : high) = (low + high) / 2;
  return low;
}

Exact exact_erfinv(Exact x) { return bisect(erfl, x, -7, 7); }
Exact exact_erfcinv(Exact x) {
  return -bisect([](Exact y) { return erfcl(-y); }, x, -30, 7);
}

Exact exact_bessel_i(int order, Exact x) {
  Exact term = order == 0 ? 1 : x / 2, sum = term;
  for (int k = 1; k < 200; ++k)
    sum += term *= x * x / (4 * k * (k + order));
  return sum;
}

// X(device, exact, lowest x, highest x, bound in ulp, magnitude below which the error is absolute).
// F(name) is the function's spelling for the type.
// normcdf is made of erfc, the device's own, for which OpenCL allows 16 ulp; NVIDIA's reaches 6.6.
// clang-format off
#define SAME(X, name, low, high, bound) X(F(name)(x), name##l(x), low, high, bound, 0)
#define FUNCTIONS(X) \
  SAME(X, acos, -1, 1, 2) SAME(X, acosh, 1, 99, 4) SAME(X, asin, -1, 1, 3) \
  SAME(X, asinh, -99, 99, 3) SAME(X, atan, -99, 99, 2) SAME(X, atanh, -0.99, 0.99, 3) \
  SAME(X, cbrt, -99, 99, 2) SAME(X, cos, -999, 999, 2) SAME(X, cosh, -80, 80, 3) \
  SAME(X, erf, -5, 5, 2) SAME(X, erfc, -5, 9, 7) SAME(X, exp, -80, 80, 2) \
  SAME(X, exp2, -99, 99, 2) SAME(X, exp10, -30, 30, 2) SAME(X, expm1, -5, 5, 2) \
  SAME(X, log, 0, 99, 2) SAME(X, log2, 0, 99, 2) SAME(X, log10, 0, 99, 2) \
  SAME(X, log1p, -1, 9, 2) SAME(X, sin, -999, 999, 2) SAME(X, sinh, -80, 80, 3) \
  SAME(X, sqrt, 0, 99, 0.5) SAME(X, tan, -9, 9, 4) SAME(X, tanh, -9, 9, 2) \
  SAME(X, tgamma, 0, 30, 10) SAME(X, ceil, -9, 9, 0) SAME(X, trunc, -9, 9, 0) \
  X(F(lgamma)(x), lgammal(x), 0, 99, 6, 1) \
  X(F(pow)(x, 2.5f), powl(x, 2.5), 0, 99, 4, 0) \
  X(F(atan2)(x, floor(x)), atan2l(x, floorl(x)), -9, 9, 3, 0) \
  X(F(hypot)(x, x + x), hypotl(x, x + x), -9, 9, 3, 0) \
  X(F(rsqrt)(x), 1 / sqrtl(x), 0, 99, 2, 0) \
  X(F(rcbrt)(x), 1 / cbrtl(x), -99, 99, 2, 0) \
  X(F(sinpi)(x), sinl(kPi * x), -0.9, 0.9, 2, 0) \
  X(F(cospi)(x), cosl(kPi * x), -9, 9, 2, 0.1) \
  X(F(rhypot)(x, 3), 1 / hypotl(x, 3), -9, 9, 2, 0) \
  X(F(norm3d)(x, 2e30f, 1e30f), hypotl(x, hypotl(2e30f, 1e30f)), -1e31, 1e31, 2, 0) \
  X(F(rnorm4d)(x, 1, 2, 2), 1 / hypotl(x, 3), -9, 9, 2, 0) \
  X(F(erfinv)(x), exact_erfinv(x), -0.999, 0.999, 5, 0) \
  X(F(erfcinv)(x), exact_erfcinv(x), 0, 1.999, 6, 0.01) \
  X(F(erfcinv)(x), exact_erfcinv(x), 0, 1e-30, 3, 0) \
  X(F(erfcx)(x), expl(x * x) * erfcl(x), -9, 20, 6, 0) \
  X(F(normcdf)(x), erfcl(-x / sqrtl(2)) / 2, -12, 6, 7, 0) \
  X(F(normcdfinv)(x), -sqrtl(2) * exact_erfcinv(2 * x), 0, 0.999, 7, 0.01) \
  X(F(cyl_bessel_i0)(x), exact_bessel_i(0, x), -40, 40, 6, 0) \
  X(F(cyl_bessel_i1)(x), exact_bessel_i(1, x), -40, 40, 6, 0) \
  X(F(j0)(x), j0l(x), -40, 40, 9, 0.5) X(F(j1)(x), j1l(x), -40, 40, 9, 0.5) \
  X(F(y0)(x), y0l(x), 0, 40, 9, 0.5) X(F(y1)(x), y1l(x), 0, 40, 9, 0.5) \
  X(F(jn)(12, x), jnl(12, x), -40, 40, 12, 0.5) X(F(yn)(3, x), ynl(3, x), 0, 40, 12, 0.5)
// clang-format on

#define EVALUATE(device, ...)                                                                      \
  x = *data;                                                                                       \
  *data = device;                                                                                  \
  data += kCount;

#define F(name) name##f
__global__ void evaluate_floats(float *data) {
  data += blockIdx.x * blockDim.x + threadIdx.x;
  float x;
  FUNCTIONS(EVALUATE)
}
#undef F

#define F(name) name
__global__ void evaluate_doubles(double *data) {
  data += blockIdx.x * blockDim.x + threadIdx.x;
  double x;
  FUNCTIONS(EVALUATE)
}

struct Function {
  const char *name;
  Exact (*exact)(Exact);
  double low, high, bound, floor;
};

#define DESCRIBE(device, exact, ...) {#device, [](Exact x) { return exact; }, __VA_ARGS__},
const std::vector<Function> functions = {FUNCTIONS(DESCRIBE)};

template <class T> void check(const char *type, void (*kernel)(T *), bool is_verbose) {
  std::vector<T> in, out(functions.size() * kCount);
  for (const Function &f : functions)
    for (int i = 0; i < kCount; ++i)
      in.push_back(f.low + (f.high - f.low) * (i + 0.37) / kCount);
  T *data;
  cudaMalloc(&data, in.size() * sizeof(T));
  cudaMemcpy(data, in.data(), in.size() * sizeof(T), cudaMemcpyHostToDevice);
  kernel<<<kCount / 64, 64>>>(data);
  cudaMemcpy(out.data(), data, in.size() * sizeof(T), cudaMemcpyDeviceToHost);
  cudaFree(data);

  size_t within = 0, i = 0;
  for (const Function &f : functions) {
    double worst = 0;
    for (const size_t end = i + kCount; i < end; ++i) {
      const Exact exact = f.exact(in[i]), size = fmaxl(fmaxl(fabsl(exact), f.floor), FLT_MIN);
      const Exact ulp = ldexpl(std::numeric_limits<T>::epsilon(), ilogbl(size));
      worst = out[i] != out[i] ? INFINITY : fmax(worst, (double)(fabsl(out[i] - exact) / ulp));
    }
    within += worst <= f.bound;
    if (is_verbose || worst > f.bound)
      printf("%s %s: %.1f ulp\n", type, f.name, worst);
  }
  printf("%s: %zu of %zu within their bounds\n", type, within, functions.size());
}

int main(int argc, char **) {
  check("float", evaluate_floats, argc > 1);
  check("double", evaluate_doubles, argc > 1);
}
