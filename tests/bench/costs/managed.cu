// Kernels on managed memory, which the host does not touch meanwhile: queued, and each awaited.
#include <string>

#include "../bench.h"

__global__ void advance(unsigned *values) { values[blockIdx.x * blockDim.x + threadIdx.x] += 1; }

static void measure(const std::string &name, size_t count) {
  unsigned *values = nullptr, launches = 0;
  CHECK(cudaMallocManaged(&values, count * sizeof *values));
  std::fill_n(values, count, 0);
  const auto launch = [&] {
    advance<<<count / 256, 256>>>(values);
    ++launches;
  };
  bench::time("step", (name + "_queued").c_str(), 200, launch);
  bench::time("step", (name + "_awaited").c_str(), 5, [&] {
    launch();
    CHECK(cudaDeviceSynchronize());
  });
  bench::sample(count, 2000, [&](size_t i) { bench::require_near(values[i], launches, 0); });
  CHECK(cudaFree(values));
}

int main() {
  measure("managed_4KiB", 1 << 10);
  measure("managed_64MiB", bench::size(1 << 24, 1 << 20));
}
