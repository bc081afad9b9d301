// Thrust's algorithms whose output has a length of its own, and its scan by key.
// flags: --extended-lambda
// needs: header thrust/version.h
// needs: minutes
// expected from: nvcc 13.0 on an NVIDIA GPU
#include "reference.h"
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/unique.h>

constexpr int kCount = 40009;

int main() {
  const std::vector<int> input = scrambled<int>(kCount, 3);
  const thrust::device_vector<int> in = input;
  thrust::device_vector<int> out(kCount), sums(kCount);
  const auto ones = thrust::make_constant_iterator(1);
  std::vector<int> nonzero, heads, lengths, ranks;
  for (const int value : input) {
    if (value != 0)
      nonzero.push_back(value);
    if (heads.empty() || heads.back() != value) {
      heads.push_back(value);
      lengths.push_back(0);
    }
    ranks.push_back(++lengths.back());
  }
  const auto yields = [&](auto end, const std::vector<int> &expected) {
    return size_t(end - out.begin()) == expected.size() && holds(out.data().get(), expected);
  };

  auto end = thrust::copy_if(in.begin(), in.end(), out.begin(),
                             [] __device__(int value) -> bool { return value != 0; });
  expect("copy_if", yields(end, nonzero));
  out = in;
  expect("unique", yields(thrust::unique(out.begin(), out.end()), heads));
  end = thrust::reduce_by_key(in.begin(), in.end(), ones, out.begin(), sums.begin()).first;
  expect("reduce_by_key", yields(end, heads) && holds(sums.data().get(), lengths));
  end = thrust::inclusive_scan_by_key(in.begin(), in.end(), ones, out.begin());
  expect("inclusive_scan_by_key", yields(end, ranks));
}
