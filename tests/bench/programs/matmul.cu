// Multiplies square matrices through tiles in shared memory.
#include "../bench.h"

const int kTile = 16;

__global__ void multiply(const float *a, const float *b, float *c, int n) {
  __shared__ float a_tile[kTile][kTile];
  __shared__ float b_tile[kTile][kTile];
  int x = threadIdx.x, y = threadIdx.y;
  int row = blockIdx.y * kTile + y, column = blockIdx.x * kTile + x;
  float sum = 0;
  for (int start = 0; start < n; start += kTile) {
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + column];
    __syncthreads();
#pragma unroll
    for (int k = 0; k < kTile; ++k)
      sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

int main() {
  const int n = bench::size(2048, 256);
  const std::vector<float> a = bench::uniforms(n * n, 1), b = bench::uniforms(n * n, 2);
  bench::DeviceArray<float> device_a(a), device_b(b), device_c(n * n);
  bench::time("kernel", "matmul", 4, [&] {
    multiply<<<dim3(n / kTile, n / kTile), dim3(kTile, kTile)>>>(device_a.data, device_b.data,
                                                                 device_c.data, n);
  });

  const std::vector<float> c = device_c.download();
  bench::sample(c.size(), 200, [&](size_t i) {
    double sum = 0;
    for (int k = 0; k < n; ++k)
      sum += double(a[i / n * n + k]) * b[k * n + i % n];
    bench::require_near(c[i], sum, 1e-5);
  });
  bench::report_digest(c);
}
