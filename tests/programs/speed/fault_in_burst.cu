// A kernel fails in the middle of a long burst. Whichever call meets that first, it is the assertion
// that is reported.
// expected from: CUDA's documentation of assert
#include <cassert>
#include <cstdio>

__global__ void count(int *counts, int turn) {
  assert(turn != 100 || blockIdx.x + threadIdx.x > 0);
  counts[blockIdx.x] = turn;
}

int main() {
  int *counts;
  cudaMalloc(&counts, 2048 * sizeof(int));
  for (int turn = 0; turn < 3000; ++turn)
    count<<<2048, 1>>>(counts, turn);
  std::printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  std::printf("%s\n", cudaGetErrorName(cudaMemset(counts, 0, sizeof(int))));
}
