// Inverts ten million 3x3 matrices of doubles, with nine threads for each.
#include "../bench.h"

const int kBlock = 288;

__device__ double cell(const double *matrix, unsigned row, unsigned column) {
  return matrix[row % 3 * 3 + column % 3];
}

__global__ void invert(const double *in, double *out, size_t count) {
  __shared__ double cells[kBlock];
  __shared__ double adjugate[kBlock];
  size_t element = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  bool live = element < count * 9;
  unsigned first = threadIdx.x - threadIdx.x % 9;
  unsigned row = threadIdx.x % 9 / 3, column = threadIdx.x % 3;
  cells[threadIdx.x] = live ? in[element] : 1;
  __syncthreads();

  const double *matrix = cells + first;
  adjugate[threadIdx.x] = cell(matrix, column + 1, row + 1) * cell(matrix, column + 2, row + 2) -
                          cell(matrix, column + 1, row + 2) * cell(matrix, column + 2, row + 1);
  __syncthreads();

  double determinant = 0;
  for (int k = 0; k < 3; ++k)
    determinant += matrix[k] * adjugate[first + 3 * k];
  if (live)
    out[element] = adjugate[threadIdx.x] / determinant;
}

int main() {
  const size_t count = bench::size(10000000, 200000);
  const auto entry = [](size_t i) { return bench::uniform(i) + (i % 9 % 4 == 0 ? 3.0 : 0.0); };
  std::vector<double> matrices = bench::generate(count * 9, entry);
  bench::DeviceArray<double> in(matrices), out(count * 9);
  bench::time("kernel", "inverse", 10, [&] {
    invert<<<bench::blocks_for(count * 9, kBlock), kBlock>>>(in.data, out.data, count);
  });

  const std::vector<double> inverses = out.download(std::move(matrices));
  bench::sample(count * 9, 20000, [&](size_t i) {
    const size_t first = i - i % 9;
    double product = 0;
    for (int k = 0; k < 3; ++k)
      product += entry(i - i % 3 + k) * inverses[first + 3 * k + i % 3];
    bench::require_near(product, i % 9 % 4 == 0, 1e-13);
  });
  bench::report_digest(inverses);
}
