// Names that CUDA leaves to the program, and functions that a program may declare or pass for itself.
// fails on: rusticl
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cmath>
#include <cstdio>

template <class T> struct texture {
  T texel;
};
namespace surface {
__device__ float gloss = 0.5f;
}

extern "C" __device__ void __assertfail(const char *, const char *, unsigned, const char *, size_t);
extern "C" __device__ float __nv_floorf(float);
extern "C" __device__ int __nv_popc(int);

using Unary = float (*)(float);
__device__ Unary rounders[] = {ceilf, truncf};
__device__ double both(double (*f)(double, double), double x) { return f(x, 3) + f(-x, 3); }

__device__ int classify(__int128 value) {
  switch (value) {
  case -1:
    return 1;
  case (__int128)1 << 64:
    value = 0;
  case 0:
    return 2 + (int)value;
  }
  return 9;
}

__device__ int length(const wchar_t *text) { return *text ? 1 + length(text + 1) : 0; }

__global__ void run(texture<float> skin, float *out) {
  if (skin.texel < 0)
    __assertfail("texel >= 0", __FILE__, __LINE__, "run", 1);
  const float x = skin.texel;
  const char32_t letters[] = U"a\U0001F600";
  const Unary chosen = x > 2 ? sqrtf : fabsf;
  const double edge = x / 0.0;
  out[0] = x * surface::gloss + __nv_floorf(x) + __nv_popc(7);
  out[1] = rounders[0](x) + 10 * rounders[1](x) + 100 * chosen(x);
  out[2] = both(fmod, x) + both(std::fmax, x);
  out[3] = classify(-1) + 10 * classify((__int128)1 << 64) + 100 * classify(1);
  out[4] = length(L"wide") + letters[x > 0] + u"\u20ac"[0];
  out[5] = !!__isinf(edge) + 2 * !!__isnan(edge - edge) + 4 * !!__finite(edge) + 8 * !!__signbit(-edge);
}

int main() {
  float *out;
  cudaMallocManaged(&out, 6 * sizeof *out);
  run<<<1, 1>>>({6.25f}, out);
  printf("%s", cudaGetErrorName(cudaDeviceSynchronize()));
  for (int i = 0; i < 6; ++i)
    printf(" %g", out[i]);
  double sine, cosine;
  __builtin_sincos(out[0], &sine, &cosine);
  printf(" %.4f %.4f\n", sine, __builtin_j0(cosine));
}
