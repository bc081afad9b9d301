// CUB's WarpReduce, BlockReduce, BlockScan and the two-call DeviceReduce protocol.
// needs: header cub/version.cuh
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
#include <cub/cub.cuh>
#include <vector>

constexpr int kThreads = 96, kItems = 3, kBlocks = 2, kN = kThreads * kItems * kBlocks;

struct Larger {
  __device__ int operator()(int a, int b) const { return a > b ? a : b; }
};

__global__ void summarise(const int *in, int *scanned, int *stats) {
  using WarpReduce = cub::WarpReduce<int>;
  using BlockReduce = cub::BlockReduce<int, kThreads>;
  using BlockScan = cub::BlockScan<int, kThreads>;
  __shared__ union {
    WarpReduce::TempStorage warp[kThreads / 32];
    BlockReduce::TempStorage reduce;
    BlockScan::TempStorage scan;
  } temp;
  int t = threadIdx.x, first = (blockIdx.x * kThreads + t) * kItems;
  int items[kItems], *s = stats + 6 * blockIdx.x;
  for (int k = 0; k < kItems; ++k) items[k] = in[first + k];

  int warpSum = WarpReduce(temp.warp[t / 32]).Sum(items[0]);
  if (t % 32 == 0) s[t / 32] = warpSum;
  __syncthreads();
  int largest = BlockReduce(temp.reduce).Reduce(items, Larger());
  __syncthreads();
  int partial = BlockReduce(temp.reduce).Sum(items[1], 41);
  __syncthreads();
  int total;
  BlockScan(temp.scan).ExclusiveSum(items, items, total);
  for (int k = 0; k < kItems; ++k) scanned[first + k] = items[k];
  if (t == 0) {
    s[3] = largest;
    s[4] = partial;
  }
  if (t == kThreads - 1) s[5] = total;
}

int main() {
  std::vector<int> v(kN);
  for (int i = 0; i < kN; ++i) v[i] = (i * i * 3 + i) % 1013 - 300;
  int stats[kBlocks][6], totals[2], *dIn, *dScanned, *dStats, *dTotals;
  cudaMalloc(&dIn, kN * sizeof(int));
  cudaMalloc(&dScanned, kN * sizeof(int));
  cudaMalloc(&dStats, sizeof stats);
  cudaMalloc(&dTotals, sizeof totals);
  cudaMemcpy(dIn, v.data(), kN * sizeof(int), cudaMemcpyHostToDevice);
  summarise<<<kBlocks, kThreads>>>(dIn, dScanned, dStats);

  void *scratch = nullptr;
  size_t sumBytes = 0, maxBytes = 0;
  cub::DeviceReduce::Sum(nullptr, sumBytes, dScanned, dTotals, kN);
  cub::DeviceReduce::Max(nullptr, maxBytes, dScanned, dTotals + 1, kN);
  cudaMalloc(&scratch, sumBytes + maxBytes);
  cub::DeviceReduce::Sum(scratch, sumBytes, dScanned, dTotals, kN);
  cub::DeviceReduce::Max(scratch, maxBytes, dScanned, dTotals + 1, kN);

  cudaMemcpy(v.data(), dScanned, kN * sizeof(int), cudaMemcpyDeviceToHost);
  cudaMemcpy(stats, dStats, sizeof stats, cudaMemcpyDeviceToHost);
  cudaMemcpy(totals, dTotals, sizeof totals, cudaMemcpyDeviceToHost);
  for (const int *s : stats)
    printf("warps %d %d %d max %d partial %d total %d\n", s[0], s[1], s[2], s[3], s[4], s[5]);
  long long sum = 0;
  for (int i = 0; i < kN; ++i) sum += (i + 1LL) * v[i];
  printf("scan checksum %lld device sum %d device max %d\n", sum, totals[0], totals[1]);
  for (int *p : {dIn, dScanned, dStats, dTotals}) cudaFree(p);
  cudaFree(scratch);
  return 0;
}
