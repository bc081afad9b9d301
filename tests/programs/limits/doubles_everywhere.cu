// Doubles in every place that the language has give the host's bits, also when computed in software.
// expected from: the host compiler, which runs the same functions
// fails on: rusticl
// also on: no-doubles,no-atomics64 rusticl,no-doubles,threads=32
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstring>

#define THIRD (1.0 / 3)
typedef double real;
constexpr int Threads = 64, Slots = 48;
constexpr double kScale = THIRD > 0.3 ? 2 * M_PI : 1.0 / INT_MAX;
constexpr float kNarrow = 3 * THIRD + 0.25;

struct Sample { char tag; real value; float weights[2]; double2 pair; };
union Punned { double number; long long bits; };

__constant__ double offsets[2] = {0.125, -1e300};
__device__ double bias = 1.75;

__host__ __device__ void halve(real &x) { x /= 2; }

__host__ __device__ void compute(int t, double x, Sample given, double *out) {
  static const double table[] = {THIRD, -kScale, (float)0.1, 7, 1e-320};
  int n = 0;
  double own[4] = {x, -x};
  int cursor = 0;
  own[cursor++] += 1;
  own[cursor++] *= 0.3f;
  halve(own[1]);
  out[n++] = own[0], out[n++] = own[1], out[n++] = own[3] + cursor;
  out[n++] = table[t % 5] / kScale;
  out[n++] = kNarrow - x;
  out[n++] = +x, out[n++] = x++, out[n++] = --x;
  out[n++] = !x + 2 * (x && t) + 4 * (bool)(x - x) + 8 * (x || t);
  out[n++] = (x < 1) + 2 * (x <= 1) + 4 * (x > 1) + 8 * (x >= 1) + 16 * (x == 1) + 32 * (x != 1);
  for (double left = t % 3; left; left -= 1)
    given.value += left;
  out[n++] = x ? given.value : given.pair.y;
  given.pair.x -= x;
  given.weights[t % 2] *= THIRD;
  out[n++] = given.pair.x, out[n++] = given.weights[t % 2];
  int whole = t;
  whole *= 2.6;
  out[n++] = whole, out[n++] = (short)x, out[n++] = (unsigned char)fabs(x);
  out[n++] = (long long)(x * 1e15), out[n++] = (unsigned long long)(fabs(x) * 1e17);
  out[n++] = ~0ull / (t + 1), out[n++] = 0u - t, out[n++] = (signed char)-t;
  out[n++] = (double)((__int128)(x * 0x1p90) + t), out[n++] = (double)((unsigned __int128)t << 70);
  Punned punned = {x};
  punned.bits += 5;
  out[n++] = punned.number;
  int exponent, quotient;
  out[n++] = frexp(x, &exponent), out[n++] = exponent;
  out[n] = modf(x, &out[n + 1]), n += 2;
  out[n++] = remquo(x, 4.5, &quotient), out[n++] = quotient % 8;
  out[n++] = fmod(x, 0.7), out[n++] = ldexp(x, -1060), out[n++] = sqrt(fabs(x));
  out[n++] = floor(x) + ceil(x) + round(x) + lrint(x), out[n++] = fmax(x, 0.5) - fmin(x, -0.5);
  out[n++] = fma(x, THIRD, -1.0), out[n++] = nextafter(x, DBL_MAX);
  out[n++] = std::isnan(x / x) + 2 * std::isinf(1 / x) + 4 * std::signbit(x);
}

__global__ void each(Sample given, double step, double *out) {
  compute(threadIdx.x, (threadIdx.x - 24.0) / step, given, out + threadIdx.x * Slots);
}

// Every sum here is exact.
__global__ void together(double *out) {
  __shared__ double tile[Threads];
  int t = threadIdx.x;
  tile[t] = t * bias + offsets[0];
  __syncthreads();
  double sum = tile[Threads - 1 - t], least = sum;
  for (int offset = 16; offset > 0; offset /= 2)
    sum += __shfl_down_sync(~0u, sum, offset);
  for (int offset = 16; offset > 0; offset /= 2)
    least = fmin(least, __shfl_xor_sync(~0u, least, offset));
  double neighbour = __shfl_sync(~0u, tile[t], 3);
  if (t % 32 == 0)
    atomicAdd(out, sum), atomicAdd(out + 1, least), atomicAdd(out + 2, neighbour);
  // nvcc fuses this, so that the product's last bits survive.
  double near_one = 1 + offsets[0] * 0x1p-27;
  if (t == 0)
    printf("%.17g %g %a\n", tile[1] / 3, offsets[1], near_one * near_one - (1 + 0x1p-29));
}

int main() {
  static double want[Threads * Slots], got[Threads * Slots];
  const Sample given = {'a', 2.5, {1.5f, -7}, {0.1, 1e-5}};
  double *out;
  cudaMalloc(&out, sizeof got);
  cudaMemset(out, 0, sizeof got);
  together<<<1, Threads>>>(out);
  cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
  printf("%g %g %g\n", got[0], got[1], got[2]);
  each<<<1, Threads>>>(given, 6, out);
  cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
  int wrong = 0;
  for (int t = 0; t < Threads; ++t)
    compute(t, (t - 24.0) / 6, given, want + t * Slots);
  for (int i = 0; i < Threads * Slots; ++i)
    if (memcmp(got + i, want + i, 8) != 0 && ++wrong < 10)
      printf("thread %d, result %d: %a for %a\n", i / Slots, i % Slots, got[i], want[i]);
  printf("%d wrong, %s\n", wrong, cudaGetErrorName(cudaGetLastError()));
}
