// Multiplies square matrices of each type that matrix units take, with cublasGemmEx.
// Link: -lcublas
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "../bench.h"

template <class In, class Out>
static void measure(cublasHandle_t handle, const char *name, cudaDataType in, cudaDataType out,
                    cublasComputeType_t arithmetic, cublasOperation_t on_a) {
  const int n = bench::size(4096, 64);
  // Every type holds these, and all sums of their products.
  const auto element = [](size_t i, unsigned seed) { return static_cast<float>(bench::bits(i, seed) % 63) - 31; };
  const auto matrix = [&](unsigned seed) {
    return bench::generate(n * n, [&](size_t i) { return static_cast<In>(element(i, seed)); });
  };
  const bench::DeviceArray<In> a(matrix(1)), b(matrix(2));
  const bench::DeviceArray<Out> c(n * n);
  const Out one = 1, zero = 0;
  bench::time("library", name, 10, [&] {
    bench::require(cublasGemmEx(handle, on_a, CUBLAS_OP_N, n, n, n, &one, a.data, in, n, b.data, in, n,
                                &zero, c.data, out, n, arithmetic, CUBLAS_GEMM_DEFAULT) == CUBLAS_STATUS_SUCCESS,
                   "cublasGemmEx");
  });
  const std::vector<Out> product = c.download();
  bench::sample(product.size(), 500, [&](size_t i) {
    double sum = 0;
    for (int k = 0; k < n; ++k)
      sum += element(on_a == CUBLAS_OP_N ? i % n + k * n : i % n * n + k, 1) * element(k + i / n * n, 2);
    bench::require_near(product[i], sum, 0);
  });
}

int main() {
  cublasHandle_t handle;
  bench::require(cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS, "cublasCreate");
  measure<half, float>(handle, "gemm_half", CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F, CUBLAS_OP_N);
  measure<nv_bfloat16, float>(handle, "gemm_bfloat", CUDA_R_16BF, CUDA_R_32F, CUBLAS_COMPUTE_32F, CUBLAS_OP_T);
  measure<float, float>(handle, "gemm_tf32", CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32, CUBLAS_OP_T);
  measure<signed char, int>(handle, "gemm_int8", CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I, CUBLAS_OP_T);
  cublasDestroy(handle);
}
