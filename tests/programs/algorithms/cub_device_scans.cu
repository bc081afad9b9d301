// CUB's algorithms in which a block waits for those before it, on many more blocks than run at once.
// needs: header cub/version.cuh
// needs: minutes
// expected from: nvcc 13.0 on an NVIDIA GPU
#include "reference.h"
#include <cub/cub.cuh>

constexpr int kCount = 300007;

struct IsOdd {
  __host__ __device__ bool operator()(int value) const { return value % 2 != 0; }
};

int main() {
  const std::vector<int> input = scrambled<int>(kCount, 4);
  const int *in = upload(input);
  int *out = zeros<int>(kCount), *lengths = zeros<int>(kCount), *count = zeros<int>(1);

  std::vector<int> expected(kCount);
  RUN_CUB(cub::DeviceScan::ExclusiveSum, in, out, kCount);
  std::exclusive_scan(input.begin(), input.end(), expected.begin(), 0);
  expect("DeviceScan", holds(out, expected));

  RUN_CUB(cub::DeviceSelect::If, in, out, count, kCount, IsOdd());
  expected.clear();
  std::copy_if(input.begin(), input.end(), std::back_inserter(expected), IsOdd());
  expect("DeviceSelect", holds(out, expected) && holds(count, {int(expected.size())}));

  RUN_CUB(cub::DeviceRunLengthEncode::Encode, in, out, lengths, count, kCount);
  std::vector<int> runs;
  expected.clear();
  for (const int value : input) {
    if (expected.empty() || expected.back() != value) {
      expected.push_back(value);
      runs.push_back(0);
    }
    ++runs.back();
  }
  expect("DeviceRunLengthEncode", holds(out, expected) && holds(lengths, runs));
}
