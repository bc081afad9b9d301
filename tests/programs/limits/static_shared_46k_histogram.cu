// A joint histogram is privatised in 46 KB of static shared memory and filled with shared atomics.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
constexpr int R = 92, C = 128, N = 60000;
__host__ __device__ unsigned hash(unsigned i) { i *= 2654435761u; return (i ^ i >> 13) * 40503u >> 8; }

__global__ void joint(unsigned *out) {
  __shared__ unsigned bins[R][C];
  for (int i = threadIdx.x; i < R * C; i += blockDim.x) bins[i / C][i % C] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < N; i += gridDim.x * blockDim.x)
    atomicAdd(&bins[hash(i) % R][hash(i + N) % C], 1 + i % 3);
  __syncthreads();
  for (int i = threadIdx.x; i < R * C; i += blockDim.x)
    if (unsigned v = bins[i / C][i % C]) atomicAdd(out + i, v);
}

int main() {
  static unsigned got[R * C], want[R * C];
  unsigned *d, sum = 0, bad = 0;
  cudaMalloc(&d, sizeof got);
  cudaMemset(d, 0, sizeof got);
  joint<<<6, 256>>>(d);
  cudaMemcpy(got, d, sizeof got, cudaMemcpyDeviceToHost);
  for (int i = 0; i < N; ++i) want[hash(i) % R * C + hash(i + N) % C] += 1 + i % 3;
  for (int i = 0; i < R * C; ++i) sum = sum * 31 + got[i], bad += got[i] != want[i];
  printf("checksum %u mismatches %u\n", sum, bad);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  return 0;
}
