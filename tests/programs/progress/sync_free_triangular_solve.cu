// One warp for each row waits for the row before it, as in a synchronisation-free triangular solve.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
template <class T> T *managed(size_t n) { T *p; cudaMallocManaged(&p, n * sizeof(T)); memset((void *)p, 0, n * sizeof(T)); return p; }
__global__ void solve(volatile int *done, volatile int *x) {
  int row = threadIdx.x / 32, lane = threadIdx.x % 32, part = 0;
  if (lane < row) { while (!done[lane]) {} __threadfence(); part = x[lane]; }
  for (int d = 16; d; d /= 2) part += __shfl_down_sync(~0u, part, d);
  if (lane == 0) { x[row] = part + 1; __threadfence(); done[row] = 1; }
}
int main() { int *m = managed<int>(16); solve<<<1, 128>>>(m, m + 8); cudaDeviceSynchronize(); printf("%d (expected 8)\n", m[11]); }
