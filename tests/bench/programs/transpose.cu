// Transposes a matrix through padded tiles, so that both reads and writes are coalesced.
#include "../bench.h"

const int kTile = 32;

__global__ void transpose(const float *in, float *out, int rows, int columns) {
  __shared__ float tile[kTile][kTile + 1];
  int left = blockIdx.x * kTile, top = blockIdx.y * kTile;
  for (int y = threadIdx.y; y < kTile; y += blockDim.y)
    if (top + y < rows && left + threadIdx.x < columns)
      tile[y][threadIdx.x] = in[(top + y) * columns + left + threadIdx.x];
  __syncthreads();
  for (int y = threadIdx.y; y < kTile; y += blockDim.y)
    if (left + y < columns && top + threadIdx.x < rows)
      out[(left + y) * rows + top + threadIdx.x] = tile[threadIdx.x][y];
}

int main() {
  const int rows = bench::size(4096, 1024), columns = bench::size(8192, 2048);
  std::vector<float> matrix = bench::uniforms(rows * columns);
  bench::DeviceArray<float> in(matrix), out(matrix.size());
  const dim3 grid(bench::blocks_for(columns, kTile), bench::blocks_for(rows, kTile));
  bench::time("kernel", "transpose", 40,
              [&] { transpose<<<grid, dim3(kTile, 8)>>>(in.data, out.data, rows, columns); });

  matrix = out.download(std::move(matrix));
  bench::sample(matrix.size(), 20000, [&](size_t i) {
    bench::require_near(matrix[i], bench::uniform(i % rows * columns + i / rows), 0);
  });
  bench::report_digest(matrix);
}
