// Two warps that do different things, as they may within one of AMD's sub-groups of 64.
// also on: lanes64 gfx90a
// expected from: the loops in `main`, which say what each lane must get
#include <cstdio>

constexpr int kThreads = 64, kResults = 8;

__host__ __device__ int value_of(int thread) { return thread * thread % 23 + thread / 32; }

__global__ void exchange(long long *out) {
  __shared__ int handed[kThreads];
  const int thread = threadIdx.x, lane = thread % 32, warp = thread / 32, value = value_of(thread);
  out += thread * kResults;
  out[0] = __shfl_xor_sync(~0u, (long long)value << 33 | thread, 31);
  out[1] = __ballot_sync(~0u, value % 3 == 0);
  out[2] = __match_any_sync(~0u, value);
  out[3] = __reduce_add_sync(~0u, value);
  out[4] = __reduce_max_sync(warp == 0 ? ~0u : 0xffu << lane / 8 * 8, value);
  int passed = value;
  for (int round = 0; round < 2 + 3 * warp; ++round)
    passed = __shfl_sync(~0u, passed, lane + 1);
  out[5] = passed;
  out[6] = warp == 1 ? __reduce_xor_sync(~0u, value) : __all_sync(~0u, thread < 32);
  handed[thread] = value;
  __syncwarp();
  out[7] = handed[thread ^ 5];
}

int main() {
  long long *out, got[kThreads][kResults];
  cudaMalloc(&out, sizeof got);
  exchange<<<1, kThreads>>>(out);
  cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
  int right[kResults] = {};
  for (int thread = 0; thread < kThreads; ++thread) {
    const int lane = thread % 32, warp = thread / 32;
    long long want[kResults] = {(long long)value_of(thread ^ 31) << 33 | (thread ^ 31)};
    for (int other = 0; other < 32; ++other) {
      const int value = value_of(32 * warp + other);
      want[1] |= (long long)(value % 3 == 0) << other;
      want[2] |= (long long)(value == value_of(thread)) << other;
      want[3] += value;
      if ((warp == 0 || other / 8 == lane / 8) && value > want[4])
        want[4] = value;
      want[6] = warp == 1 ? want[6] ^ value : 1;
    }
    want[5] = value_of(32 * warp + (lane + 2 + 3 * warp) % 32);
    want[7] = value_of(thread ^ 5);
    for (int i = 0; i < kResults; ++i)
      right[i] += got[thread][i] == want[i];
  }
  for (const int count : right)
    printf("%d of %d right\n", count, kThreads);
}
