// Thrust's algorithms run inside a kernel, also those that allocate temporary storage.
// expected from: nvcc 13.0 on an NVIDIA GPU
// needs: header thrust/version.h
// needs: minutes
#include <cstdio>
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <thrust/functional.h>
#include <thrust/partition.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/unique.h>

const int kRows = 6, kLength = 90;

struct ByLastDigit {
  __device__ bool operator()(int a, int b) const { return a % 10 < b % 10; }
};

struct IsEven {
  __device__ bool operator()(int a) const { return a % 2 == 0; }
};

__device__ unsigned digest(const int *values, int count) {
  unsigned hash = 0;
  for (int i = 0; i < count; ++i)
    hash = hash * 31 + values[i];
  return hash;
}

__global__ void work(int *rows, unsigned *digests) {
  int *row = rows + threadIdx.x * kLength, *end = row + kLength;
  unsigned *out = digests + threadIdx.x * 6;
  int order[kLength];
  for (int i = 0; i < kLength; ++i)
    order[i] = i, row[i] = (i * 7919 + threadIdx.x * 131) % 61;
  thrust::stable_sort_by_key(thrust::seq, row, end, order, ByLastDigit());
  out[0] = digest(order, kLength);
  out[1] = thrust::stable_partition(thrust::seq, row, end, IsEven()) - row + digest(row, kLength);
  thrust::sort(thrust::device, row, end);
  out[2] = digest(row, kLength);
  out[3] = thrust::lower_bound(thrust::seq, row, end, 30) - row;
  end = thrust::unique(thrust::device, row, end);
  thrust::sort(thrust::seq, order, order + kLength, thrust::greater<int>());
  out[4] = digest(order, kLength);
  thrust::inclusive_scan(thrust::device, row, end, row);
  out[5] = thrust::reduce(thrust::device, row, end);
}

int main() {
  int *rows;
  unsigned *digests;
  cudaMalloc(&rows, kRows * kLength * sizeof *rows);
  cudaMallocManaged(&digests, kRows * 6 * sizeof *digests);
  work<<<1, kRows>>>(rows, digests);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  for (int i = 0; i < kRows * 6; ++i)
    printf("%u%c", digests[i], i % 6 == 5 ? '\n' : ' ');
}
