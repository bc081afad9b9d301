// expected from: nvcc 13.0 on an NVIDIA GPU
// A struct declared alignas(16) arrives intact after another struct, in a kernel that uses no thread index.
#include <cstdio>
struct Shape { int extent[5]; };
struct alignas(16) Weights { float w[8]; };
__global__ void store(Shape shape, Weights weights, float *out) {
  for (int i = 0; i < 4; i++) out[i] = weights.w[i] + 100 * shape.extent[4];
}
int main() {
  float *d, h[4];
  cudaMalloc(&d, sizeof h);
  store<<<1, 1>>>(Shape{{1, 2, 3, 4, 5}}, Weights{{1, 2, 3, 4, 5, 6, 7, 8}}, d);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  for (float v : h) printf("%g ", v);  // 501 to 504
  puts("");
}
