// nvcuda::wmma in each shape, element type and layout, against the product on the host.
// flags: -arch=sm_80
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
#include <mma.h>
#include <cuda_bf16.h>
#include <type_traits>

using namespace nvcuda;

constexpr int side = 32;

// Each warp computes one tile of 2 * (a * b + c).
template <int M, int N, int K, class T, class Stored, class Sum, class Layout>
__global__ void product(const Stored *a, const Stored *b, Sum *c) {
  const int warp = (blockIdx.x * blockDim.x + threadIdx.x) / warpSize;
  const int row = warp / (side / N) * M, column = warp % (side / N) * N;
  constexpr bool by_rows = std::is_same<Layout, wmma::row_major>::value;
  wmma::fragment<wmma::matrix_a, M, N, K, T, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, M, N, K, T, Layout> right;
  wmma::fragment<wmma::accumulator, M, N, K, Sum> sum;
  wmma::load_matrix_sync(sum, c + row * side + column, side, wmma::mem_row_major);
  for (int k = 0; k < side; k += K) {
    wmma::load_matrix_sync(left, a + row * side + k, side);
    wmma::load_matrix_sync(right, b + (by_rows ? k * side + column : column * side + k), side);
    wmma::mma_sync(sum, left, right, sum);
  }
  for (int i = 0; i < sum.num_elements; ++i) sum.x[i] += sum.x[i];
  wmma::store_matrix_sync(c + row * side + column, sum, side, wmma::mem_row_major);
}

template <int M, int N, int K, class T, class Stored, class Sum, class Layout>
void check(const char *name) {
  Stored *a, *b;
  Sum *c;
  cudaMallocManaged(&a, side * side * sizeof *a);
  cudaMallocManaged(&b, side * side * sizeof *b);
  cudaMallocManaged(&c, side * side * sizeof *c);
  for (int i = 0; i < side * side; ++i) {
    a[i] = float(i * 7 % 5 - 2);
    b[i] = float(i * 11 % 7 - 3);
    c[i] = float(i % 13);
  }
  product<M, N, K, T, Stored, Sum, Layout><<<side * side / (M * N) / 2, 64>>>(a, b, c);
  cudaDeviceSynchronize();
  const bool by_rows = std::is_same<Layout, wmma::row_major>::value;
  int right = 0;
  for (int i = 0; i < side * side; ++i) {
    float sum = i % 13;
    for (int k = 0; k < side; ++k)
      sum += float(a[i / side * side + k]) *
             float(b[by_rows ? k * side + i % side : i % side * side + k]);
    right += float(c[i]) == 2 * sum;
  }
  printf("%s: %d of %d\n", name, right, side * side);
}

int main() {
  check<16, 16, 16, half, half, float, wmma::col_major>("half into float");
  check<32, 8, 16, half, half, half, wmma::row_major>("half into half");
  check<8, 32, 16, __nv_bfloat16, __nv_bfloat16, float, wmma::col_major>("bfloat16");
  check<16, 16, 8, wmma::precision::tf32, float, float, wmma::row_major>("tf32");
  check<16, 16, 16, signed char, signed char, int, wmma::col_major>("bytes");
  check<8, 8, 4, double, double, double, wmma::row_major>("double");
}
