// CUB's histogram, and its algorithms on segments.
// needs: header cub/version.cuh
// needs: minutes
// expected from: nvcc 13.0 on an NVIDIA GPU
#include "reference.h"
#include <cub/cub.cuh>

constexpr int kCount = 20011, kSegments = 4, kBins = 50;

int main() {
  const std::vector<float> input = scrambled<float>(kCount, 200);
  const std::vector<int> starts = {0, 7, 7, 9000, kCount};
  const float *in = upload(input);
  const int *offsets = upload(starts);

  int *bins = zeros<int>(kBins);
  RUN_CUB(cub::DeviceHistogram::HistogramEven, in, bins, kBins + 1, 0.0f, 200.0f, kCount);
  std::vector<int> counts(kBins);
  for (const float value : input)
    ++counts[int(value) / 4];
  expect("DeviceHistogram", holds(bins, counts));

  auto *best = zeros<cub::KeyValuePair<int, float>>(1);
  RUN_CUB(cub::DeviceReduce::ArgMax, in, best, kCount);
  const int position = std::max_element(input.begin(), input.end()) - input.begin();
  expect("DeviceReduce::ArgMax", holds(&best->key, {position}));

  float *out = zeros<float>(kCount);
  std::vector<float> sums, sorted = input;
  for (int i = 0; i < kSegments; ++i) {
    sums.push_back(std::accumulate(input.begin() + starts[i], input.begin() + starts[i + 1], 0.0f));
    std::sort(sorted.begin() + starts[i], sorted.begin() + starts[i + 1]);
  }
  RUN_CUB(cub::DeviceSegmentedReduce::Sum, in, out, kSegments, offsets, offsets + 1);
  expect("DeviceSegmentedReduce", holds(out, sums));
  RUN_CUB(cub::DeviceSegmentedRadixSort::SortKeys, in, out, kCount, kSegments, offsets,
          offsets + 1);
  expect("DeviceSegmentedRadixSort", holds(out, sorted));
}
