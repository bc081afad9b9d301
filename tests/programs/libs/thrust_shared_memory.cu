// Thrust counts on CUDA's 48 KiB of shared memory, also where a device has less.
// needs: header thrust/version.h
// also on: local=16384
// expected from: the whole numbers in their order
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/merge.h>
#include <thrust/sequence.h>

int main() {
  thrust::device_vector<long long> even(3000), odd(3000), all(6000);
  thrust::sequence(even.begin(), even.end(), 0, 2);
  thrust::sequence(odd.begin(), odd.end(), 1, 2);
  thrust::merge(even.begin(), even.end(), odd.begin(), odd.end(), all.begin());
  const thrust::host_vector<long long> found = all;
  int wrong = 0;
  for (int i = 0; i < 6000; ++i)
    wrong += found[i] != i;
  std::printf("%d wrong\n", wrong);
}
