// cuBLASLt's product, with its orders, epilogues, scales and 8-bit floats.
#include <cublasLt.h>
#include <cuda_fp8.h>

#include "cublas_support.h"

namespace {

constexpr int kSide = 16, kStep = 32;  // NVIDIA's fp8 kernels need multiples of 16

struct Light : testing::Test {
  Light() {
    EXPECT_OK(cublasLtCreate(&handle));
    EXPECT_OK(cublasLtMatmulDescCreate(&description, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  }
  ~Light() override {
    std::ranges::for_each(layouts, cublasLtMatrixLayoutDestroy);
    cublasLtMatmulDescDestroy(description);
    cublasLtDestroy(handle);
  }

  template <class T> void set(cublasLtMatmulDescAttributes_t attribute, const T &value) {
    EXPECT_OK(cublasLtMatmulDescSetAttribute(description, attribute, &value, sizeof(T)));
  }

  cublasLtMatrixLayout_t layout(cudaDataType type, int ld, int order = CUBLASLT_ORDER_COL) {
    EXPECT_OK(cublasLtMatrixLayoutCreate(&layouts.emplace_back(), type, kSide, kSide, ld));
    EXPECT_OK(cublasLtMatrixLayoutSetAttribute(layouts.back(), CUBLASLT_MATRIX_LAYOUT_ORDER, &order,
                                               sizeof order));
    return layouts.back();
  }

  cublasLtHandle_t handle = nullptr;
  cublasLtMatmulDesc_t description = nullptr;
  std::vector<cublasLtMatrixLayout_t> layouts;
  const float alpha = 2, beta = 0.5;
};

TEST_F(Light, MultipliesMatricesStoredByRows) {
  Array<float> a(kRoom), b(kRoom), c(kRoom);
  cublasLtMatrixLayout_t rows = layout(CUDA_R_32F, kLd, CUBLASLT_ORDER_ROW);
  set(CUBLASLT_MATMUL_DESC_TRANSB, CUBLAS_OP_T);
  EXPECT_OK(cublasLtMatmul(handle, description, &alpha, a, rows, b, rows, &beta, c, rows, c, rows,
                           nullptr, nullptr, 0, nullptr));
  accumulate(c.wanted, kSide, kSide, alpha,
             product(applied(CUBLAS_OP_T, stored(b.wanted)), stored(a.wanted), kSide), beta);
  EXPECT_TRUE(c.is_right());
}

TEST_F(Light, AddsABiasAndActivates) {
  for (const cublasLtEpilogue_t epilogue :
       {CUBLASLT_EPILOGUE_RELU_BIAS, CUBLASLT_EPILOGUE_GELU_BIAS}) {
    Array<float> a(kRoom), b(kRoom), c(kRoom), d(kRoom), bias(kSide);
    cublasLtMatrixLayout_t columns = layout(CUDA_R_32F, kLd);
    set(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
    set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias.device);
    EXPECT_OK(cublasLtMatmul(handle, description, &alpha, a, columns, b, columns, &beta, c, columns,
                             d, columns, nullptr, nullptr, 0, nullptr));
    accumulate(c.wanted, kSide, kSide, alpha, product(stored(a.wanted), stored(b.wanted), kSide),
               beta);
    const auto activated = [&](int row, int column) {
      const double x = (c[row + column * kLd] + bias[row]).real();
      return epilogue == CUBLASLT_EPILOGUE_RELU_BIAS
                 ? std::max(x, 0.0)
                 : x / 2 * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x)));
    };
    accumulate(d.wanted, kSide, kSide, 1, activated, 0);
    EXPECT_TRUE(d.is_right(1000));
  }
}

TEST_F(Light, ScalesAndRoundsEightBitFloats) {
  Array<__nv_fp8_e5m2> a(kStep * kSide, 16);
  Array<__nv_fp8_e4m3> b(kStep * kSide, 16), d(kStep * kSide, 16);
  Array<__nv_bfloat16> c(kStep * kSide, 16);
  Array<float> scales(12);
  scales[0] = 0.25;
  scales[4] = 512;  // so that some results saturate
  scales[8] = 0;
  scales.upload();
  set(CUBLASLT_MATMUL_DESC_TRANSA, CUBLAS_OP_T);
  set(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, scales.device);
  set(CUBLASLT_MATMUL_DESC_D_SCALE_POINTER, scales.device + 4);
  set(CUBLASLT_MATMUL_DESC_AMAX_D_POINTER, scales.device + 8);
  EXPECT_OK(cublasLtMatmul(handle, description, &alpha, a, layout(CUDA_R_8F_E5M2, kStep), b,
                           layout(CUDA_R_8F_E4M3, kStep), &beta, c, layout(CUDA_R_16BF, kStep), d,
                           layout(CUDA_R_8F_E4M3, kStep), nullptr, nullptr, 0, nullptr));
  for (int i = 0; i < kSide * kSide; ++i) {
    const int row = i % kSide, column = i / kSide;
    Number sum = 0.5 * c[row + column * kStep];
    for (int k = 0; k < kSide; ++k)
      sum += 0.5 * a[k + row * kStep] * b[k + column * kStep];
    scales[8] = std::max(scales[8].real(), std::abs(sum));
    d[row + column * kStep] = widen(narrow<__nv_fp8_e4m3>(512.0 * sum));
  }
  EXPECT_TRUE(d.is_right(0));
  EXPECT_TRUE(scales.is_right());
}

}  // namespace
