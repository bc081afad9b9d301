// What it costs that data is never compiled in: a filter whose taps are in __constant__ memory.
#include "../bench.h"

constexpr int kTaps = 33;
__constant__ float taps[kTaps];

__global__ void filter(const float *in, float *out, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i + kTaps > count)
    return;
  float sum = 0;
  for (int tap = 0; tap < kTaps; ++tap)
    sum += taps[tap] * in[i + tap];
  out[i] = sum;
}

int main() {
  const int count = bench::size(1 << 24, 1 << 18);
  const std::vector<float> weights = bench::uniforms(kTaps, 1);
  CHECK(cudaMemcpyToSymbol(taps, weights.data(), sizeof taps));
  bench::DeviceArray<float> in(bench::uniforms(count)), out(count);
  bench::time("step", "constant_filter", 40,
              [&] { filter<<<count / 256, 256>>>(in.data, out.data, count); });

  const std::vector<float> result = out.download();
  bench::sample(count - kTaps, 2000, [&](size_t i) {
    double sum = 0;
    for (int tap = 0; tap < kTaps; ++tap)
      sum += weights[tap] * bench::uniform(i + tap);
    bench::require_near(result[i], sum, 1e-5);
  });
}
