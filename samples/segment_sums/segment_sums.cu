// Sums segments of uneven length, one warp for each, and then finds the largest sum of each block.
// expected from: the same sums in Python
#include <cstdio>

const int warps = 4;

__device__ int warp_max(int value) {
  for (int offset = 16; offset > 0; offset /= 2)
    value = max(value, __shfl_xor_sync(0xffffffff, value, offset));
  return value;
}

__global__ void segment_sums(const int *starts, const int *values, int segments, int *sums,
                             int *largest, bool wants_largest) {
  __shared__ int block_sums[warps];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const int segment = blockIdx.x * warps + warp;
  int sum = 0;
  // The last block has warps to spare.
  if (segment < segments) {
    for (int i = starts[segment] + lane; i < starts[segment + 1]; i += 32) sum += values[i];
    sum = __reduce_add_sync(0xffffffff, sum);
    if (lane == 0) sums[segment] = sum;
  }
  if (wants_largest) {
    if (lane == 0) block_sums[warp] = sum;
    __syncthreads();
    if (warp == 0) {
      const int most = warp_max(lane < warps ? block_sums[lane] : 0);
      if (lane == 0) largest[blockIdx.x] = most;
    }
  }
}

int main() {
  const int segments = 6, blocks = 2, count = 300;
  int *starts, *values, *sums, *largest;
  cudaMallocManaged(&starts, (segments + 1) * sizeof(int));
  cudaMallocManaged(&values, count * sizeof(int));
  cudaMallocManaged(&sums, segments * sizeof(int));
  cudaMallocManaged(&largest, blocks * sizeof(int));
  const int bounds[] = {0, 5, 105, 105, 170, 290, 300};
  for (int i = 0; i <= segments; ++i) starts[i] = bounds[i];
  for (int i = 0; i < count; ++i) values[i] = i * i % 41;
  segment_sums<<<blocks, warps * 32>>>(starts, values, segments, sums, largest, true);
  cudaDeviceSynchronize();
  for (int i = 0; i < segments; ++i) printf("segment %d: %d\n", i, sums[i]);
  printf("largest: %d %d\n", largest[0], largest[1]);
}
