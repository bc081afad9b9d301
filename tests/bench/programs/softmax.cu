// The softmax of each row of a matrix, one warp for a row.
#include "../bench.h"

__global__ void softmax(const float *in, float *out, int rows, int columns) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
  if (row >= rows)
    return;
  in += (size_t)row * columns;
  out += (size_t)row * columns;

  float largest = -INFINITY;
  for (int i = lane; i < columns; i += 32)
    largest = fmaxf(largest, in[i]);
  for (int offset = 16; offset > 0; offset /= 2)
    largest = fmaxf(largest, __shfl_xor_sync(0xffffffff, largest, offset));

  float sum = 0;
  for (int i = lane; i < columns; i += 32)
    sum += expf(in[i] - largest);
  for (int offset = 16; offset > 0; offset /= 2)
    sum += __shfl_xor_sync(0xffffffff, sum, offset);

  for (int i = lane; i < columns; i += 32)
    out[i] = expf(in[i] - largest) / sum;
}

int main() {
  const int rows = bench::size(32768, 512), columns = 1000;
  const auto score = [](size_t i) { return 8 * bench::uniform(i); };
  std::vector<float> matrix = bench::generate(rows * columns, score);
  bench::DeviceArray<float> in(matrix), out(matrix.size());
  bench::time("kernel", "softmax", 40, [&] {
    softmax<<<bench::blocks_for(rows * 32, 256), 256>>>(in.data, out.data, rows, columns);
  });

  matrix = out.download(std::move(matrix));
  bench::sample(matrix.size(), 300, [&](size_t i) {
    double sum = 0;
    for (int k = 0; k < columns; ++k)
      sum += std::exp(double(score(i - i % columns + k)) - score(i));
    bench::require_near(matrix[i] * sum, 1, 1e-5);
  });
  bench::report_digest(matrix);
}
