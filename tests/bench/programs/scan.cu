// Inclusive prefix sums: each block scans its part, and the blocks' totals are scanned in turn.
#include "../bench.h"

const int kBlock = 512;

__device__ unsigned warp_scan(unsigned value) {
  for (int offset = 1; offset < 32; offset *= 2) {
    unsigned below = __shfl_up_sync(0xffffffff, value, offset);
    if (threadIdx.x % 32 >= offset)
      value += below;
  }
  return value;
}

__global__ void scan_blocks(const unsigned *in, unsigned *out, unsigned *totals, int count) {
  __shared__ unsigned warp_totals[32];
  int i = blockIdx.x * blockDim.x + threadIdx.x, warp = threadIdx.x / 32;
  unsigned value = warp_scan(i < count ? in[i] : 0);
  if (threadIdx.x % 32 == 31)
    warp_totals[warp] = value;
  __syncthreads();
  if (warp == 0)
    warp_totals[threadIdx.x] =
        warp_scan(threadIdx.x < blockDim.x / 32 ? warp_totals[threadIdx.x] : 0);
  __syncthreads();
  if (warp > 0)
    value += warp_totals[warp - 1];
  if (i < count)
    out[i] = value;
  if (threadIdx.x == blockDim.x - 1)
    totals[blockIdx.x] = value;
}

__global__ void add_totals(unsigned *values, const unsigned *totals, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (blockIdx.x > 0 && i < count)
    values[i] += totals[blockIdx.x - 1];
}

void scan(const unsigned *in, unsigned *out, unsigned *scratch, int count) {
  const int blocks = bench::blocks_for(count, kBlock);
  scan_blocks<<<blocks, kBlock>>>(in, out, scratch, count);
  if (blocks > 1) {
    scan(scratch, scratch, scratch + blocks, blocks);
    add_totals<<<blocks, kBlock>>>(out, scratch, count);
  }
}

int main() {
  const int count = bench::size(1 << 25, 1 << 18);
  const auto term = [](size_t i) { return bench::bits(i) % 100; };
  std::vector<unsigned> values = bench::generate(count, term);
  bench::DeviceArray<unsigned> in(values), out(count), scratch(count / (kBlock - 1) + 3);
  bench::time("kernel", "scan", 20, [&] { scan(in.data, out.data, scratch.data, count); });

  values = out.download(std::move(values));
  bench::sample(count, 200000, [&](size_t i) {
    bench::require_near(values[i] - (i > 0 ? values[i - 1] : 0), term(i), 0);
  });
  for (int i = kBlock; i < count; i += kBlock)
    bench::require_near(values[i] - values[i - 1], term(i), 0);
  bench::report_digest(values);
}
