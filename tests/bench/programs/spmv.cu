// Multiplies a banded sparse matrix in CSR form by a vector, with a few lanes for each row.
#include "../bench.h"

__global__ void multiply(const int *starts, const int *columns, const float *entries,
                         const float *x, float *y, int rows, int lanes) {
  int thread = blockIdx.x * blockDim.x + threadIdx.x;
  int row = thread / lanes, lane = thread % lanes;
  float sum = 0;
  if (row < rows)
    for (int i = starts[row] + lane; i < starts[row + 1]; i += lanes)
      sum += entries[i] * x[columns[i]];
  for (int offset = lanes / 2; offset > 0; offset /= 2)
    sum += __shfl_down_sync(0xffffffff, sum, offset, lanes);
  if (row < rows && lane == 0)
    y[row] = sum;
}

int main() {
  const int rows = bench::size(1 << 20, 1 << 14), lanes = 8, band = 4096;
  std::vector<int> starts(rows + 1);
  for (int row = 0; row < rows; ++row)
    starts[row + 1] = starts[row] + 4 + bench::bits(row, 1) % 25;
  std::vector<int> columns(starts[rows]);
  for (int row = 0; row < rows; ++row)
    for (int i = starts[row]; i < starts[row + 1]; ++i)
      columns[i] = (row + bench::bits(i, 2) % band) & (rows - 1);
  const std::vector<float> entries = bench::uniforms(columns.size(), 3), x = bench::uniforms(rows);

  bench::DeviceArray<int> device_starts(starts), device_columns(columns);
  bench::DeviceArray<float> device_entries(entries), device_x(x), device_y(rows);
  bench::time("kernel", "spmv", 50, [&] {
    multiply<<<bench::blocks_for(rows * lanes, 256), 256>>>(device_starts.data, device_columns.data,
                                                            device_entries.data, device_x.data,
                                                            device_y.data, rows, lanes);
  });

  const std::vector<float> y = device_y.download();
  bench::sample(rows, 5000, [&](size_t row) {
    double sum = 0;
    for (int i = starts[row]; i < starts[row + 1]; ++i)
      sum += double(entries[i]) * x[columns[i]];
    bench::require_near(y[row], sum, 1e-6);
  });
  bench::report_digest(y);
}
