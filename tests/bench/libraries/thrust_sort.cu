// Sorts 32-bit keys with Thrust, which allocates its scratch memory in each call, and with CUB
// alone.
#include "../bench.h"

#include <cub/device/device_radix_sort.cuh>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

/// Sorted keys with the input's sum are the input's, bar a very unlikely fault.
static void check(const std::vector<unsigned> &sorted, const std::vector<unsigned> &input) {
  std::uint64_t difference = 0;
  bool is_sorted = true;
  for (size_t i = 0; i < input.size(); ++i) {
    difference += std::uint64_t(sorted[i]) - input[i];
    is_sorted &= i == 0 || sorted[i - 1] <= sorted[i];
  }
  bench::require(is_sorted && difference == 0, "the check of the result");
}

int main() {
  const int count = bench::size(1 << 24, 1 << 16);
  const auto input = bench::generate(count, [](size_t i) { return bench::bits(i); });
  bench::DeviceArray<unsigned> unsorted(input), keys(count);

  bench::time("library", "thrust_sort", 4, [&] {
    CHECK(cudaMemcpyAsync(keys.data, unsorted.data, keys.bytes(), cudaMemcpyDeviceToDevice));
    thrust::sort(thrust::device, keys.data, keys.data + count);
  });
  check(keys.download(), input);

  size_t bytes = 0;
  CHECK(cub::DeviceRadixSort::SortKeys(nullptr, bytes, unsorted.data, keys.data, count));
  bench::DeviceArray<char> scratch(bytes);
  CHECK(cudaMemset(keys.data, 0, keys.bytes()));
  bench::time("library", "cub_radix_sort", 4, [&] {
    CHECK(cub::DeviceRadixSort::SortKeys(scratch.data, bytes, unsorted.data, keys.data, count));
  });
  check(keys.download(), input);
}
