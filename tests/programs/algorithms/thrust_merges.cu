// Thrust's merges, sets and partitions, its plain operators, and a scan of 8-byte values.
// needs: header thrust/version.h
// needs: minutes
// expected from: the standard library, on the host
#include "reference.h"

#include <thrust/adjacent_difference.h>
#include <thrust/device_vector.h>
#include <thrust/find.h>
#include <thrust/inner_product.h>
#include <thrust/merge.h>
#include <thrust/partition.h>
#include <thrust/scan.h>
#include <thrust/set_operations.h>
#include <thrust/transform.h>

constexpr int kCount = 40009;

struct IsOdd {
  __host__ __device__ bool operator()(int n) const { return n % 2 != 0; }
};

int main() {
  std::vector<int> a = scrambled<int>(kCount, 90000), b = scrambled<int>(kCount, 90000, 2);
  std::sort(a.begin(), a.end());
  std::sort(b.begin(), b.end());
  const thrust::device_vector<int> da(a), db(b);
  thrust::device_vector<int> out(2 * kCount);
  std::vector<int> expected(2 * kCount);
  const auto agrees = [&] { return holds(out.data().get(), expected); };

  thrust::merge(da.begin(), da.end(), db.begin(), db.end(), out.begin());
  std::merge(a.begin(), a.end(), b.begin(), b.end(), expected.begin());
  expect("merge", agrees());

  thrust::stable_partition(out.begin(), out.end(), IsOdd());
  std::stable_partition(expected.begin(), expected.end(), IsOdd());
  expect("partition", agrees());

  thrust::set_intersection(da.begin(), da.end(), db.begin(), db.end(), out.begin());
  std::set_intersection(a.begin(), a.end(), b.begin(), b.end(), expected.begin());
  expect("intersection", agrees());

  // The offsets leave no tile aligned.
  thrust::transform(da.begin() + 1, da.end(), db.begin(), out.begin() + 3, thrust::minus<int>());
  std::transform(a.begin() + 1, a.end(), b.begin(), expected.begin() + 3, std::minus<int>());
  expect("transform", agrees());

  thrust::adjacent_difference(da.begin(), da.end(), out.begin());
  std::adjacent_difference(a.begin(), a.end(), expected.begin());
  expect("differences", agrees());

  expect("find", thrust::find(da.begin(), da.end(), a[30000]) - da.begin() ==
                     std::find(a.begin(), a.end(), a[30000]) - a.begin());

  std::vector<double> reals(a.begin(), a.end());
  thrust::device_vector<double> sums(reals);
  thrust::inclusive_scan(sums.begin(), sums.end(), sums.begin());
  std::partial_sum(reals.begin(), reals.end(), reals.begin());
  expect("scan", holds(sums.data().get(), reals));
}
