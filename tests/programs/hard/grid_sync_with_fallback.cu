// A grid-synchronising kernel is launched only if the device reports cooperative launches; otherwise two launches do the job.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cooperative_groups.h>
#include <cstdio>
__device__ void first(int *a) { int i = blockIdx.x * 32 + threadIdx.x; a[i] = i * i; }
__device__ void second(const int *a, int *b) { int i = blockIdx.x * 32 + threadIdx.x; b[i] = a[63 - i]; }
__global__ void fused(int *a, int *b) { first(a); cooperative_groups::this_grid().sync(); second(a, b); }
__global__ void one(int *a) { first(a); }
__global__ void two(int *a, int *b) { second(a, b); }
int main() {
  int *a, *b, can = 0;
  cudaMalloc(&a, 256); cudaMallocManaged(&b, 256);
  cudaDeviceGetAttribute(&can, cudaDevAttrCooperativeLaunch, 0);
  void *args[] = {&a, &b};
  if (can) cudaLaunchCooperativeKernel((void *)fused, 2, 32, args); else one<<<2, 32>>>(a), two<<<2, 32>>>(a, b);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  printf("%d %d %d\n", b[0], b[31], b[63]);
}
