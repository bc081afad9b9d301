// 32x32 blocks measure image rows with ballots and shuffles; warps below the image return early.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
constexpr int W = 75, H = 50;
__host__ __device__ int pixel(int x, int y) { return (x * x + 7 * y + x * y) % 251; }

__global__ void rowStats(int *bright, int *sums) {
  int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
  if (y >= H) return;
  int v = x < W ? pixel(x, y) : 0;
  unsigned mask = __ballot_sync(~0u, v > 128);
  for (int d = 16; d; d /= 2) v += __shfl_down_sync(~0u, v, d);
  if (threadIdx.x) return;
  atomicAdd(&bright[y], __popc(mask));
  atomicAdd(&sums[y], v);
}

int main() {
  int h[2 * H], *d, bad = 0;
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
  rowStats<<<dim3(3, 2), dim3(32, 32)>>>(d, d + H);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int y = 0; y < H; ++y) {
    int b = 0, s = 0;
    for (int x = 0; x < W; ++x) b += pixel(x, y) > 128, s += pixel(x, y);
    bad += b != h[y] || s != h[H + y];
    sum = sum * 31 + h[y] * 65536 + h[H + y];
  }
  printf("checksum %u mismatches %d\n", sum, bad);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  return 0;
}
