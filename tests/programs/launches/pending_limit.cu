// Launches beyond cudaLimitDevRuntimePendingLaunchCount fail, and all others run.
// expected from: nvcc 13.0 on an NVIDIA H200
// flags: -rdc=true
#include <cstdio>

struct Large {
  int words[1000];
};

__global__ void child(int *counts, Large large) { atomicAdd(counts, large.words[999]); }

__device__ void count_refusal(int *counts) {
  atomicAdd(counts + 1, cudaGetLastError() == cudaErrorLaunchPendingCountExceeded);
}

__global__ void wide(int *counts, bool is_tail) {
  Large large;
  large.words[999] = 1;
  child<<<1, 1, 0, is_tail ? cudaStreamTailLaunch : cudaStreamFireAndForget>>>(counts, large);
  count_refusal(counts);
}

__global__ void deep(int *counts, int left, bool is_tail) {
  atomicAdd(counts, 1);
  if (left > 0)
    deep<<<1, 1, 0, is_tail ? cudaStreamTailLaunch : 0>>>(counts, left - 1, is_tail);
  count_refusal(counts);
}

int *counts, seen[2];

void collect() {
  cudaMemcpy(seen, counts, sizeof seen, cudaMemcpyDeviceToHost);
  cudaMemset(counts, 0, sizeof seen);
}

int main() {
  cudaMalloc(&counts, sizeof seen);
  collect();
  for (size_t limit : {16, 70}) {
    cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, limit);
    cudaDeviceGetLimit(&limit, cudaLimitDevRuntimePendingLaunchCount);
    printf("limit %zu\n", limit);
    wide<<<2, 50>>>(counts, true);
    collect();
    printf("tails: %d ran, %d refused\n", seen[0], seen[1]);
    for (bool is_tail : {false, true}) {
      deep<<<1, 1>>>(counts, 99, is_tail);
      collect();
      printf("%s: %d ran, %d refused\n", is_tail ? "chain" : "nest", seen[0], seen[1]);
    }
  }
  // How many of these find room depends on timing.
  wide<<<80, 50>>>(counts, false);
  collect();
  printf("%d accounted for, %s refused\n", seen[0] + seen[1], seen[1] ? "some" : "none");
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
