// What template libraries do: they keep std::complex on the device, specialise a member without
// repeating its execution spaces, and capture a constant that is one only for some types.
// expected from: the definitions; nvcc 13.0 compiles it
// flags: --extended-lambda --expt-relaxed-constexpr
#include <complex>
#include <cstdio>

template <class T> struct Box {
  __host__ __device__ int size() const { return 1; }
  __host__ __device__ int rank() const;
};
template <> inline int Box<float>::rank() const { return 2; }

using Complex = std::complex<float>;
constexpr Complex kTurn(0, 1);

__device__ Complex times(Complex a, const Complex &b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

__global__ void rotate(Complex by, Complex *z, std::complex<double> *wide) {
  constexpr Complex turn = kTurn;
  z[1] = times(times(z[0], turn), by);
  _Complex float raw = (float)Box<float>().rank();
  __real__ raw += Box<float>().size();
  z[2] = Complex(__real__ raw, __imag__ raw);
  *wide = std::complex<double>(z[1]);
}

template <class F> __global__ void run(F f) { f(); }

template <class T> void scale(float *out) {
  const T factor = 3, offset = 1;
  run<<<1, 1>>>([=] __host__ __device__() { *out = *out * factor + offset; });
}

int main() {
  Complex *z;
  std::complex<double> *wide;
  float *x;
  cudaMallocManaged(&z, 3 * sizeof *z);
  cudaMallocManaged(&wide, sizeof *wide);
  cudaMallocManaged(&x, sizeof *x);
  z[0] = {1, 2};
  *x = 2;
  rotate<<<1, 1>>>({2, 0}, z, wide);
  scale<int>(x);
  scale<float>(x);
  cudaDeviceSynchronize();
  printf("%g %g, %g %g, %g %g, %g\n", z[1].real(), z[1].imag(), z[2].real(), z[2].imag(),
         wide->real(), wide->imag(), *x);
}
