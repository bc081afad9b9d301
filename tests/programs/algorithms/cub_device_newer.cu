// What CUB has gained since 1.17: loops over indices, merges, batched copies and transforms.
// needs: cccl
// needs: minutes
// expected from: the standard library, on the host
#include "reference.h"

#include <cub/device/device_for.cuh>
#include <cub/device/device_memcpy.cuh>
#include <cub/device/device_merge.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_transform.cuh>
#include <cuda/functional>
#include <cuda_fp16.h>

constexpr int kCount = 30011;

struct Square {
  int *out;
  __device__ void operator()(int i) const { out[i] = i * i; }
};

struct Triple {
  int x, y, z;
};

struct Weigh {
  __device__ int operator()(Triple triple, char weight) const {
    return triple.x + triple.y * weight - triple.z;
  }
};

int main() {
  std::vector<int> squares(kCount), doubled;
  for (int i = 0; i < kCount; ++i)
    doubled.insert(doubled.end(), 2, squares[i] = i * i);
  int *in = zeros<int>(kCount), *out = zeros<int>(2 * kCount);
  cub::DeviceFor::Bulk(kCount, Square{in});
  expect("for", holds(in, squares));

  RUN_CUB(cub::DeviceMerge::MergeKeys, in, kCount, in, kCount, out);
  expect("merge", holds(out, doubled));

  const std::vector<char *> from = {(char *)in, (char *)in + 3, (char *)in + 900};
  const std::vector<char *> to = {(char *)out, (char *)out + 3, (char *)out + 900};
  const std::vector<unsigned> sizes = {3, 897, kCount * sizeof(int) - 900};
  RUN_CUB(cub::DeviceMemcpy::Batched, upload(from), upload(to), upload(sizes), 3);
  expect("copies", holds(out, squares));

  // Values of 12 bytes cannot be loaded as vectors, so their tiles come by bulk copies.
  const std::vector<char> weights = scrambled<char>(kCount, 100);
  std::vector<Triple> triples(kCount);
  std::vector<int> weighed(kCount);
  for (int i = 0; i < kCount; ++i) {
    triples[i] = {3 * i, i % 50, i};
    weighed[i] = 2 * i + i % 50 * weights[i];
  }
  cub::DeviceTransform::Transform(cuda::std::make_tuple(upload(triples), upload(weights)), out,
                                  kCount, cuda::proclaim_copyable_arguments(Weigh()));
  expect("transform", holds(out, weighed));

  __half *highest = zeros<__half>(1);
  const __half *halves = upload(std::vector<__half>(weights.begin(), weights.end()));
  RUN_CUB(cub::DeviceReduce::Max, halves, highest, kCount);
  expect("halves", holds(highest, {__half(99)}));
}
