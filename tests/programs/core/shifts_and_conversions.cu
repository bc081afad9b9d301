// Shifts and conversions out of range, against the definitions of PTX's shl, shr and cvt.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cmath>
#include <cstdio>

const int kCases = 8, kResults = 11;

__global__ void compute(const unsigned *counts, const float *reals, long long *out) {
  const unsigned n = counts[threadIdx.x];
  const float x = reals[threadIdx.x];
  long long *r = out + threadIdx.x * kResults;
  unsigned words[2] = {0x81, 0};
  int next = 0;
  words[next++] <<= n;
  r[0] = words[0] + next;
  r[1] = 0x80000001u >> n;
  r[2] = -1000 >> n;
  r[3] = 3ULL << n;
  r[4] = -1000LL >> n;
  r[5] = (int)x;
  r[6] = (unsigned)x;
  r[7] = (long long)x;
  r[8] = (unsigned char)x;
  r[9] = (int)(x * 1.5);
  int sum = 1;
  sum += x;
  r[10] = sum;
}

long long clamped(double x, double low, double high) { return fmin(fmax(trunc(x), low), high); }
long long to_int(double x) { return std::isnan(x) ? 0 : clamped(x, -0x1p31, 0x1p31 - 1); }

int main() {
  const unsigned counts[kCases] = {0, 5, 31, 32, 33, 63, 64, 0xffffffffu};
  const float reals[kCases] = {-2.7f, 300.9f, 3e9f, -3e9f, 1e30f, -INFINITY, NAN, 0.5f};
  unsigned *device_counts;
  float *device_reals;
  long long out[kCases][kResults], *device_out;
  cudaMalloc(&device_counts, sizeof counts);
  cudaMalloc(&device_reals, sizeof reals);
  cudaMalloc(&device_out, sizeof out);
  cudaMemcpy(device_counts, counts, sizeof counts, cudaMemcpyHostToDevice);
  cudaMemcpy(device_reals, reals, sizeof reals, cudaMemcpyHostToDevice);
  compute<<<1, kCases>>>(device_counts, device_reals, device_out);
  cudaMemcpy(out, device_out, sizeof out, cudaMemcpyDeviceToHost);
  int wrong = 0;
  for (int i = 0; i < kCases; ++i) {
    const unsigned n = counts[i];
    const float x = reals[i];
    const long long lowest = -0x7fffffffffffffffLL - 1;
    const long long as_unsigned = std::isnan(x) ? 0 : clamped(x, 0, 0x1p32 - 1);
    const long long expected[kResults] = {
        (n < 32 ? 0x81u << n : 0) + 1,
        n < 32 ? 0x80000001u >> n : 0,
        n < 32 ? -1000 >> n : -1,
        n < 64 ? (long long)(3ULL << n) : 0,
        n < 64 ? -1000LL >> n : -1,
        to_int(x),
        as_unsigned,
        fabs(x) < 0x1p63 ? (long long)x : x > 0 ? ~lowest : lowest,
        as_unsigned & 255,
        std::isnan(x) ? -0x80000000LL : to_int(x * 1.5),
        to_int(1 + x)};
    for (int k = 0; k < kResults; ++k)
      if (out[i][k] != expected[k] && ++wrong)
        printf("case %d result %d: %lld, not %lld\n", i, k, out[i][k], expected[k]);
  }
  printf("%d wrong\n", wrong);
}
