// expected from: nvcc 13.0 on an NVIDIA GPU
// A failed assert ends the thread, so the access that it guards never happens and the host gets an error.
#include <cassert>
#include <cstdio>
__global__ void lookup(const float *table, long long size, const long long *ids, float *out) {
  long long id = ids[threadIdx.x];
  assert(id >= 0 && id < size);
  out[threadIdx.x] = table[id];
}
int main() {
  float *table, *out; long long *ids, h[4] = {0, 3, 1ll << 40, 2};
  cudaMalloc(&table, 16); cudaMemset(table, 0, 16); cudaMalloc(&out, 16); cudaMalloc(&ids, sizeof h); cudaMemcpy(ids, h, sizeof h, cudaMemcpyHostToDevice);
  lookup<<<1, 4>>>(table, 4, ids, out);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
