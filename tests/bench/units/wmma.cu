// Products of halves through nvcuda::wmma: one warp for each tile straight from global memory, in
// both layouts of B, and then through shared memory.
#include <mma.h>

#include "../bench.h"

using namespace nvcuda;

template <class Layout> using Right = wmma::fragment<wmma::matrix_b, 16, 16, 16, half, Layout>;
using Left = wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major>;
using Sums = wmma::fragment<wmma::accumulator, 16, 16, 16, float>;

template <class Layout> __global__ void plain(const half *a, const half *b, float *c, int n) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32 * 16;
  const int column = (blockIdx.y * blockDim.y + threadIdx.y) * 16;
  const bool is_by_rows = std::is_same<Layout, wmma::row_major>::value;
  Left left;
  Right<Layout> right;
  Sums sums;
  wmma::fill_fragment(sums, 0.0F);
  for (int k = 0; k < n; k += 16) {
    wmma::load_matrix_sync(left, a + row * n + k, n);
    wmma::load_matrix_sync(right, b + (is_by_rows ? k * n + column : column * n + k), n);
    wmma::mma_sync(sums, left, right, sums);
  }
  wmma::store_matrix_sync(c + row * n + column, sums, n, wmma::mem_row_major);
}

// Four warps share a tile of 64 by 64.
__global__ void staged(const half *a, const half *b, float *c, int n) {
  __shared__ __align__(32) half lefts[64][72], rights[64][72];
  const int warp = threadIdx.x / 32, row = warp / 2 * 32, column = warp % 2 * 32;
  Sums sums[2][2];
  for (int i = 0; i < 4; ++i)
    wmma::fill_fragment(sums[i / 2][i % 2], 0.0F);
  for (int first = 0; first < n; first += 64) {
    for (int i = threadIdx.x; i < 512; i += 128) {
      const int y = i / 8, x = i % 8 * 8;
      *(int4 *)&lefts[y][x] = *(const int4 *)&a[(blockIdx.x * 64 + y) * n + first + x];
      *(int4 *)&rights[y][x] = *(const int4 *)&b[(first + y) * n + blockIdx.y * 64 + x];
    }
    __syncthreads();
    for (int k = 0; k < 64; k += 16) {
      Left left[2];
      Right<wmma::row_major> right[2];
      for (int i = 0; i < 2; ++i) {
        wmma::load_matrix_sync(left[i], &lefts[row + 16 * i][k], 72);
        wmma::load_matrix_sync(right[i], &rights[k][column + 16 * i], 72);
      }
      for (int i = 0; i < 4; ++i)
        wmma::mma_sync(sums[i / 2][i % 2], left[i / 2], right[i % 2], sums[i / 2][i % 2]);
    }
    __syncthreads();
  }
  for (int i = 0; i < 4; ++i)
    wmma::store_matrix_sync(c + (blockIdx.x * 64 + row + i / 2 * 16) * n + blockIdx.y * 64 + column + i % 2 * 16,
                            sums[i / 2][i % 2], n, wmma::mem_row_major);
}

int main() {
  const int n = bench::size(2048, 64);
  const auto element = [](size_t i, unsigned seed) { return static_cast<float>(bench::bits(i, seed) % 9) - 4; };
  const auto matrix = [&](unsigned seed) {
    return bench::generate(n * n, [&](size_t i) { return __float2half(element(i, seed)); });
  };
  bench::DeviceArray<half> a(matrix(1)), b(matrix(2));
  const auto measure = [&](const char *name, auto kernel, dim3 block, bool is_by_rows) {
    bench::DeviceArray<float> c(n * n);
    bench::time("unit", name, 20, [&] { kernel<<<dim3(n / 64, n / 64), block>>>(a.data, b.data, c.data, n); });
    const std::vector<float> product = c.download();
    bench::sample(product.size(), 500, [&](size_t i) {
      double sum = 0;
      for (int k = 0; k < n; ++k)
        sum += element(i / n * n + k, 1) * element(is_by_rows ? k * n + i % n : i % n * n + k, 2);
      bench::require_near(product[i], sum, 0);
    });
  };
  measure("wmma_rows", plain<wmma::row_major>, dim3(128, 4), true);
  measure("wmma_columns", plain<wmma::col_major>, dim3(128, 4), false);
  measure("wmma_staged", staged, dim3(128), true);
}
