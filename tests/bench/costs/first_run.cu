// Many large kernels that each run once, so that a cold run is nearly all the driver's compiler.
#include <chrono>

#include "../bench.h"

template <int Seed, int Rounds> __host__ __device__ unsigned scramble(unsigned x) {
  if constexpr (Rounds == 1)
    return (x ^ x >> (Seed % 13 + 3)) * (2 * Seed + 1) + Seed;
  else
    return scramble<2 * Seed % 1021, Rounds / 2>(scramble<(2 * Seed + 1) % 1021, Rounds / 2>(x));
}

constexpr int kRounds = 256;

#define EACH_STAGE(DO) DO(1) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7) DO(8) DO(9) DO(10) DO(11) DO(12)
#define DEFINE(seed)                                                                               \
  __global__ void stage##seed(unsigned *x) { x[threadIdx.x] = scramble<seed, kRounds>(x[threadIdx.x]); }
#define LAUNCH(seed) stage##seed<<<1, count>>>(device.data);
#define ON_HOST(seed) value = scramble<seed, kRounds>(value);

EACH_STAGE(DEFINE)

int main() {
  constexpr size_t count = 64;
  auto values = bench::generate(count, [](size_t i) { return bench::bits(i); });
  const bench::DeviceArray<unsigned> device(values);
  const auto start = std::chrono::steady_clock::now();
  EACH_STAGE(LAUNCH)
  CHECK(cudaDeviceSynchronize());
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  bench::report("first", "twelve_kernels", taken.count());
  for (unsigned &value : values) {
    EACH_STAGE(ON_HOST)
  }
  bench::require(device.download() == values, "the check of the result");
}
