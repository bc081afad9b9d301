// Sums each row of a matrix with warp shuffles, one block for a row.
#include "../bench.h"

__device__ float warp_sum(float value) {
  for (int offset = warpSize / 2; offset > 0; offset /= 2)
    value += __shfl_down_sync(0xffffffff, value, offset);
  return value;
}

__global__ void sum_rows(const float *in, float *sums, int columns) {
  __shared__ float partial[32];
  const float *row = in + (size_t)blockIdx.x * columns;
  int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
  float sum = 0;
  for (int i = threadIdx.x; i < columns; i += blockDim.x)
    sum += row[i];
  sum = warp_sum(sum);
  if (lane == 0)
    partial[warp] = sum;
  __syncthreads();
  if (warp == 0) {
    sum = warp_sum(lane < blockDim.x / warpSize ? partial[lane] : 0);
    if (lane == 0)
      sums[blockIdx.x] = sum;
  }
}

int main() {
  const int rows = bench::size(16384, 2048), columns = 2048;
  const std::vector<float> matrix = bench::uniforms(rows * columns);
  bench::DeviceArray<float> in(matrix), out(rows);
  bench::time("kernel", "reduction", 100,
              [&] { sum_rows<<<rows, 256>>>(in.data, out.data, columns); });

  const std::vector<float> sums = out.download();
  bench::sample(rows, 500, [&](size_t row) {
    double sum = 0;
    for (int i = 0; i < columns; ++i)
      sum += matrix[row * columns + i];
    bench::require_near(sums[row], sum, 1e-6);
  });
  bench::report_digest(sums);
}
