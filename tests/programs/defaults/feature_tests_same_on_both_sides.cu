// expected from: nvcc 13.0 on an NVIDIA GPU
// Feature tests such as __has_attribute answer the same in host and device code, so shared layouts agree.
#include <cstdio>
#if __has_attribute(ext_vector_type)
constexpr int floats_per_point = 4;  // Clang pads a vector of three
#else
constexpr int floats_per_point = 3;
#endif
__global__ void heights(const float *points, float *out) { out[threadIdx.x] = points[threadIdx.x * floats_per_point + 2]; }
int main() {
  float points[16] = {}, h[4], *dp, *dh;
  for (int i = 0; i < 4; i++) points[i * floats_per_point + 2] = 10 + i;
  cudaMalloc(&dp, sizeof points); cudaMalloc(&dh, sizeof h);
  cudaMemcpy(dp, points, sizeof points, cudaMemcpyHostToDevice);
  heights<<<1, 4>>>(dp, dh);
  cudaMemcpy(h, dh, sizeof h, cudaMemcpyDeviceToHost);
  printf("%g %g %g %g\n", h[0], h[1], h[2], h[3]);  // 10 11 12 13
}
