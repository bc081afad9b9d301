// Products that span several tiles, against sums of integers on the host. On a CPU, the floating
// types reach the kernels for tiles only under CUTOCL_PRODUCTS=tiles.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "cublas_support.h"

namespace {

struct Shape {
  int m, n, k;
  int lead, padding;  // before each matrix, and after each of its columns
};

template <class T> void draw_integers(Array<T> &array) {
  static std::minstd_rand random;
  for (Number &number : array.wanted)
    number = static_cast<int>(random() % 5) - 2;
  array.upload();
}

struct Tiles : WithHandle<float> {
  template <class In, class Out, class Factor>
  void expect_product(cudaDataType in, cudaDataType out, cublasComputeType_t arithmetic,
                      Shape shape, cublasOperation_t on_a, cublasOperation_t on_b) {
    constexpr int kCount = 2;
    const auto [m, n, k, lead, padding] = shape;
    const bool turns_a = on_a != CUBLAS_OP_N, turns_b = on_b != CUBLAS_OP_N;
    const auto pitch = [&](int rows) { return (rows + 15) / 16 * 16 + shape.padding; };
    const int lda = pitch(turns_a ? k : m), ldb = pitch(turns_b ? n : k), ldc = pitch(m);
    const int a_step = lda * (turns_a ? m : k), b_step = ldb * (turns_b ? k : n), c_step = ldc * n;
    Array<In> left(size_t{kCount} * a_step, lead), right(size_t{kCount} * b_step, lead);
    Array<Out> result(size_t{kCount} * c_step, lead);
    draw_integers(left);
    draw_integers(right);
    draw_integers(result);
    const Factor scale = 2, keep = m % 2 == 0 ? 0 : -2;
    EXPECT_OK(cublasGemmStridedBatchedEx(handle, on_a, on_b, m, n, k, &scale, left, in, lda, a_step,
                                         right, in, ldb, b_step, &keep, result, out, ldc, c_step,
                                         kCount, arithmetic, CUBLAS_GEMM_DEFAULT));
    for (int i = 0; i < kCount * m * n; ++i) {
      const int row = i % m, column = i / m % n, matrix = i / m / n;
      const Number *x = &left[matrix * a_step + (turns_a ? row * lda : row)];
      const Number *y = &right[matrix * b_step + (turns_b ? column : column * ldb)];
      double sum = 0;
      for (int step = 0; step < k; ++step, x += turns_a ? 1 : lda, y += turns_b ? ldb : 1)
        sum += x->real() * y->real();
      Number &wanted = result[matrix * c_step + column * ldc + row];
      wanted = scale * sum + keep * wanted.real();
    }
    EXPECT_TRUE(result.is_right(0)) << m << " by " << n << " by " << k << ", " << on_a << on_b;
  }

  template <class In, class Out, class Factor = float>
  void expect_products(cudaDataType in, cudaDataType out, cublasComputeType_t arithmetic,
                       const std::vector<Shape> &shapes) {
    for (const Shape &shape : shapes)
      for (const cublasOperation_t on_a : {CUBLAS_OP_N, CUBLAS_OP_T})
        for (const cublasOperation_t on_b : {CUBLAS_OP_N, CUBLAS_OP_T})
          expect_product<In, Out, Factor>(in, out, arithmetic, shape, on_a, on_b);
  }
};

const std::vector<Shape> kSmall = {{64, 64, 64, 0, 0}, {67, 35, 41, 0, 0}, {35, 70, 19, 4, 4}};
const std::vector<Shape> kLarge = {
    {1024, 1280, 32, 0, 0}, {1031, 1157, 41, 0, 16}, {256, 130, 531, 0, 0}};

TEST_F(Tiles, MultiplyHalves) {
  expect_products<__half, __half>(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F, kSmall);
}

TEST_F(Tiles, MultiplyThinMatrices) {
  expect_products<float, float>(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F,
                                {{45, 1, 77, 0, 0}, {3, 37, 5, 4, 4}});
}

using SlowTiles = Tiles;

TEST_F(SlowTiles, MultiplyEachType) {
  expect_products<__nv_bfloat16, __nv_bfloat16>(CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F,
                                                kSmall);
  for (const std::vector<Shape> &shapes : {kSmall, kLarge, {{300, 2, 531, 0, 0}}}) {
    expect_products<__half, float>(CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F, shapes);
    expect_products<float, float>(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F, shapes);
    expect_products<float, float>(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32, shapes);
    expect_products<signed char, int, int>(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I, shapes);
  }
}

}  // namespace
