// A fully unrolled loop of shuffles, a bounds-guarded store and __syncthreads launches promptly (image filter).
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
__global__ void blur(const int *in, int *out, int w, int h) {
  __shared__ int ring[8][32];
  int x = threadIdx.x, y = threadIdx.y;
#pragma unroll
  for (int step = 0; step < 8; ++step) {
    int row = step * 4 + y, v = in[row * 32 + x], s = v;
#pragma unroll
    for (int d = 1; d <= 8; ++d) s += d * __shfl_down_sync(~0u, v, d);
    ring[(step & 1) * 4 + y][x] = s;
    __syncthreads();
    if (x < w && row < h && x < 24) out[row * 32 + x] = ring[(step & 1) * 4 + (y ^ 1)][x];
  }
}
int main() {
  int *in, *out;
  cudaMallocManaged(&in, 4096);
  cudaMallocManaged(&out, 4096);
  for (int i = 0; i < 1024; ++i) in[i] = i * 7 % 13, out[i] = 0;
  blur<<<1, dim3(32, 4)>>>(in, out, 22, 30);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  long sum = 0;
  for (int i = 0; i < 1024; ++i) sum += out[i] * (i % 5 + 1);
  printf("%ld\n", sum);
}
