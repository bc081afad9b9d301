// The cost of launching a kernel that does next to nothing. bare_launch.cpp is its OpenCL twin.
#include "../bench.h"

__global__ void add(int *total, const int *step, int times) { *total += *step * times; }

int main() {
  bench::DeviceArray<int> total(std::vector<int>{0}), step(std::vector<int>{1});
  int launches = 0, expected = 0;
  const auto launch = [&] {
    expected += ++launches % 7;
    add<<<1, 1>>>(total.data, step.data, launches % 7);
  };
  const auto wait = [] { CHECK(cudaDeviceSynchronize()); };
  bench::report("launch", "queued", bench::median_seconds(4000, launch, wait));
  bench::report("launch", "awaited", bench::median_seconds(500, [&] { launch(), wait(); }, wait));
  bench::require(total.download()[0] == expected, "the check of the total");

  cudaDeviceProp properties;
  CHECK(cudaGetDeviceProperties(&properties, 0));
  std::printf("device name %s\n", properties.name);
}
