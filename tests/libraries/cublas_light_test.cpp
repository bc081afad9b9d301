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

TEST_F(Light, TakesDescriptionsInTheCallersMemory) {
  Array<float> a(kRoom), b(kRoom), c(kRoom);
  cublasLtMatmulDescOpaque_t plain;
  cublasLtMatrixLayoutOpaque_t square;
  EXPECT_OK(cublasLtMatmulDescInit(&plain, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  EXPECT_OK(cublasLtMatrixLayoutInit(&square, CUDA_R_32F, kSide, kSide, kLd));
  EXPECT_OK(cublasLtMatmul(handle, &plain, &alpha, a, &square, b, &square, &beta, c, &square, c,
                           &square, nullptr, nullptr, 0, nullptr));
  accumulate(c.wanted, kSide, kSide, alpha, product(stored(a.wanted), stored(b.wanted), kSide),
             beta);
  EXPECT_TRUE(c.is_right());
  EXPECT_EQ(cublasLtMatmulPreferenceInit(nullptr), CUBLAS_STATUS_INVALID_VALUE);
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

TEST_F(Light, GoesForwardsAndBackThroughAnActivation) {
  const auto gelu = [](double x) {
    return x / 2 * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x)));
  };
  for (const bool is_relu : {true, false}) {
    Array<float> a(kRoom), b(kRoom), d(kRoom), sums(kSide), auxiliary(kStep * kSide);
    cublasLtMatrixLayout_t columns = layout(CUDA_R_32F, kLd);
    const float scale = 0.125, zero = 0;
    set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, auxiliary.device);
    set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, std::int64_t{is_relu ? 128 : kStep});
    set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, sums.device);
    set(CUBLASLT_MATMUL_DESC_EPILOGUE,
        is_relu ? CUBLASLT_EPILOGUE_RELU_AUX : CUBLASLT_EPILOGUE_GELU_AUX);
    EXPECT_OK(cublasLtMatmul(handle, description, &scale, a, columns, b, columns, &zero, d, columns,
                             d, columns, nullptr, nullptr, 0, nullptr));
    set(CUBLASLT_MATMUL_DESC_EPILOGUE,
        is_relu ? CUBLASLT_EPILOGUE_DRELU_BGRAD : CUBLASLT_EPILOGUE_DGELU_BGRAD);
    EXPECT_OK(cublasLtMatmul(handle, description, &scale, b, columns, a, columns, &zero, d, columns,
                             d, columns, nullptr, nullptr, 0, nullptr));
    const auto forwards = product(stored(a.wanted), stored(b.wanted), kSide);
    const auto backwards = product(stored(b.wanted), stored(a.wanted), kSide);
    const auto gradient = [&](int row, int column) {
      const double x = scale * forwards(row, column).real(), step = 1e-5;
      return scale * backwards(row, column).real() *
             (is_relu ? x > 0 : (gelu(x + step) - gelu(x - step)) / (2 * step));
    };
    accumulate(d.wanted, kSide, kSide, 1, gradient, 0);
    for (int row = 0; row < kSide; ++row) {
      sums.wanted[row] = 0;
      for (int column = 0; column < kSide; ++column)
        sums.wanted[row] += gradient(row, column);
    }
    EXPECT_TRUE(d.is_right(1000));
    EXPECT_TRUE(sums.is_right(1000));
  }
}

TEST_F(Light, SumsAFactorForTheGradientOfTheBias) {
  Array<float> a(kRoom), b(kRoom), d(kRoom), sums(kSide);
  cublasLtMatrixLayout_t columns = layout(CUDA_R_32F, kLd);
  set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, sums.device);
  for (const bool is_first : {true, false}) {
    set(CUBLASLT_MATMUL_DESC_EPILOGUE,
        is_first ? CUBLASLT_EPILOGUE_BGRADA : CUBLASLT_EPILOGUE_BGRADB);
    EXPECT_OK(cublasLtMatmul(handle, description, &alpha, a, columns, b, columns, &beta, d, columns,
                             d, columns, nullptr, nullptr, 0, nullptr));
    for (int i = 0; i < kSide; ++i) {
      sums.wanted[i] = 0;
      for (int k = 0; k < kSide; ++k)
        sums.wanted[i] += is_first ? a[i + k * kLd] : b[k + i * kLd];
    }
    EXPECT_TRUE(sums.is_right(1000));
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
