// A 128x192 summed-area table is built in 96 KB of dynamic shared memory after cudaFuncSetAttribute.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
constexpr int H = 128, W = 192, N = H * W, Images = 3;

__global__ void summedArea(int *images) {
  extern __shared__ int tile[];
  int *image = images + blockIdx.x * N;
  for (int i = threadIdx.x; i < N; i += blockDim.x) tile[i] = image[i];
  __syncthreads();
  for (int y = threadIdx.x; y < H; y += blockDim.x)
    for (int x = 1; x < W; ++x) tile[y * W + x] += tile[y * W + x - 1];
  __syncthreads();
  for (int x = threadIdx.x; x < W; x += blockDim.x)
    for (int y = 1; y < H; ++y) tile[y * W + x] += tile[(y - 1) * W + x];
  __syncthreads();
  for (int i = threadIdx.x; i < N; i += blockDim.x) image[i] = tile[i];
}

int main() {
  static int h[Images * N], got[Images * N];
  for (int i = 0; i < Images * N; ++i) h[i] = (i * 7 + i / 191) % 256;
  int *d;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  printf("attribute %s\n", cudaGetErrorName(cudaFuncSetAttribute(summedArea, cudaFuncAttributeMaxDynamicSharedMemorySize, 4 * N)));
  summedArea<<<Images, 160, 4 * N>>>(d);
  cudaMemcpy(got, d, sizeof h, cudaMemcpyDeviceToHost);
  unsigned sum = 0, bad = 0;
  for (int i = 0; i < Images * N; ++i) {
    bool left = i % W, up = i % N >= W;
    h[i] += (left ? h[i - 1] : 0) + (up ? h[i - W] : 0) - (left && up ? h[i - W - 1] : 0);
    sum = sum * 31 + got[i], bad += got[i] != h[i];
  }
  printf("checksum %u mismatches %u\n", sum, bad);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  return 0;
}
