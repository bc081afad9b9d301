// A kernel's copies and fills take their place among its launches, also in memory from its cudaMalloc.
// expected from: nvcc 13.0 on an NVIDIA H200 for the copies; the documentation for the fills, which left zeros there
// flags: -rdc=true
#include <cstdio>

__global__ void count(char *to, int first) { to[threadIdx.x] = first + threadIdx.x; }
__global__ void release(void *memory) { cudaFree(memory); }

__global__ void parent(char *out) {
  char *scratch = nullptr, *huge = nullptr;
  const cudaError_t got = cudaMalloc(&scratch, 64);
  const cudaError_t refused = cudaMalloc(&huge, 1 << 30);
  printf("%d %d %d\n", got, refused, cudaGetLastError());
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMemsetAsync(out, '.', 64, stream);
  count<<<1, 26, 0, stream>>>(scratch, 'a');
  cudaMemcpyAsync(out + 1, scratch + 2, 5, cudaMemcpyDeviceToDevice, stream);
  count<<<1, 64, 0, stream>>>(scratch, '0');
  cudaMemcpy2DAsync(out + 9, 8, scratch, 4, 3, 2, cudaMemcpyDeviceToDevice, stream);
  cudaMemset2DAsync(out + 14, 8, '#', 2, 2, stream);
  cudaMemset3DAsync({out + 32, 8, 8, 2}, '+', {1, 1, 2}, stream);
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = {scratch, 4, 4, 4};
  copy.dstPtr = {out + 32, 8, 8, 2};
  copy.srcPos = {1, 1, 1};
  copy.dstPos = {4, 0, 0};
  copy.extent = {2, 2, 2};
  copy.kind = cudaMemcpyDeviceToDevice;
  cudaMemcpy3DAsync(&copy, stream);
  release<<<1, 1, 0, cudaStreamTailLaunch>>>(scratch);
  cudaStreamDestroy(stream);
}

int main() {
  char *d, h[64];
  cudaMalloc(&d, sizeof h);
  parent<<<1, 1>>>(d);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  for (int row = 0; row < 8; ++row)
    printf("%.8s\n", h + 8 * row);
}
