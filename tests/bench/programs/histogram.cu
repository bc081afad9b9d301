// Counts values into bins with atomics, first in shared memory and then in global memory.
#include "../bench.h"

__global__ void count_values(const unsigned *values, int count, unsigned *totals, int bins) {
  extern __shared__ unsigned counts[];
  for (int bin = threadIdx.x; bin < bins; bin += blockDim.x)
    counts[bin] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    atomicAdd(&counts[values[i] % bins], 1);
  __syncthreads();
  for (int bin = threadIdx.x; bin < bins; bin += blockDim.x)
    atomicAdd(&totals[bin], counts[bin]);
}

int main() {
  const int count = bench::size(1 << 25, 1 << 20), bins = 250, blocks = bench::size(1024, 16);
  const std::vector<unsigned> values =
      bench::generate(count, [](size_t i) { return bench::bits(i); });
  bench::DeviceArray<unsigned> in(values), out(bins);
  bench::time("kernel", "histogram", 100, [&] {
    CHECK(cudaMemsetAsync(out.data, 0, out.bytes()));
    count_values<<<blocks, 256, bins * sizeof(unsigned)>>>(in.data, count, out.data, bins);
  });

  std::vector<unsigned> expected(bins);
  for (unsigned value : values)
    ++expected[value % bins];
  bench::require(out.download() == expected, "the check of the counts");
  bench::report_digest(expected);
}
