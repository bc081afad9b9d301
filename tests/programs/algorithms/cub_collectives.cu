// CUB's warp and block collectives on numbers and structs, in blocks of one and two dimensions.
// needs: header cub/version.cuh
// needs: minutes
// expected from: nvcc 13.0 on an NVIDIA GPU
#include "reference.h"
#include <cub/cub.cuh>

constexpr int kThreads = 64, kItems = 4, kCount = kThreads * kItems;

struct Range {
  double low;
  int high;
  bool operator==(const Range &other) const { return low == other.low && high == other.high; }
};
struct Widen {
  __host__ __device__ Range operator()(const Range &a, const Range &b) const {
    return {a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
  }
};

__global__ void warps(const int *in, int *scanned, float *sums) {
  __shared__ cub::WarpScan<int>::TempStorage scan[kThreads / 32];
  __shared__ cub::WarpReduce<float, 8>::TempStorage reduce[kThreads / 8];
  const int t = threadIdx.x;
  cub::WarpScan<int>(scan[t / 32]).InclusiveSum(in[t], scanned[t]);
  const float sum = cub::WarpReduce<float, 8>(reduce[t / 8]).Sum(in[t]);
  if (t % 8 == 0)
    sums[t / 8] = sum;
}

__global__ void reduce_square(const int *in, Range *out) {
  using Reduce = cub::BlockReduce<Range, 16, cub::BLOCK_REDUCE_RAKING, 4>;
  __shared__ Reduce::TempStorage storage;
  const int t = threadIdx.y * 16 + threadIdx.x;
  const Range all = Reduce(storage).Reduce(Range{in[t] * 0.5, in[t]}, Widen());
  if (t == 0)
    *out = all;
}

__global__ void sort_pairs(int *keys, int *values) {
  using Load = cub::BlockLoad<int, kThreads, kItems, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Sort = cub::BlockRadixSort<int, kThreads, kItems, int>;
  using Store = cub::BlockStore<int, kThreads, kItems, cub::BLOCK_STORE_TRANSPOSE>;
  __shared__ union {
    Load::TempStorage load;
    Sort::TempStorage sort;
    Store::TempStorage store;
  } storage;
  int own_keys[kItems], own_values[kItems];
  Load(storage.load).Load(keys, own_keys);
  cub::LoadDirectBlocked(threadIdx.x, values, own_values);
  __syncthreads();
  Sort(storage.sort).SortDescending(own_keys, own_values);
  __syncthreads();
  Store(storage.store).Store(keys, own_keys);
  cub::StoreDirectBlocked(threadIdx.x, values, own_values);
}

__global__ void histogram(const int *in, unsigned *bins) {
  using Histogram = cub::BlockHistogram<int, kThreads, kItems, 100, cub::BLOCK_HISTO_ATOMIC>;
  __shared__ Histogram::TempStorage storage;
  int own[kItems];
  cub::LoadDirectStriped<kThreads>(threadIdx.x, in, own);
  Histogram(storage).Histogram(own, bins);
}

int main() {
  const std::vector<int> input = scrambled<int>(kCount, 100);
  const int *in = upload(input);

  int *scanned = zeros<int>(kThreads);
  float *sums = zeros<float>(kThreads / 8);
  warps<<<1, kThreads>>>(in, scanned, sums);
  std::vector<int> prefixes(kThreads);
  std::vector<float> totals(kThreads / 8);
  for (int t = 0; t < kThreads; ++t) {
    prefixes[t] = input[t] + (t % 32 ? prefixes[t - 1] : 0);
    totals[t / 8] += input[t];
  }
  expect("WarpScan", holds(scanned, prefixes));
  expect("WarpReduce", holds(sums, totals));

  Range *range = zeros<Range>(1);
  reduce_square<<<1, dim3(16, 4)>>>(in, range);
  const auto [low, high] = std::minmax_element(input.begin(), input.begin() + kThreads);
  expect("BlockReduce", holds(range, {Range{*low * 0.5, *high}}));

  std::vector<int> order(kCount), sorted = input;
  std::iota(order.begin(), order.end(), 0);
  int *keys = upload(input), *values = upload(order);
  sort_pairs<<<1, kThreads>>>(keys, values);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return input[a] > input[b]; });
  std::sort(sorted.rbegin(), sorted.rend());
  expect("BlockRadixSort", holds(keys, sorted) && holds(values, order));

  unsigned *bins = zeros<unsigned>(100);
  histogram<<<1, kThreads>>>(in, bins);
  std::vector<unsigned> counts(100);
  for (const int value : input)
    ++counts[value];
  expect("BlockHistogram", holds(bins, counts));
}
