// What surrounds cuBLAS's arithmetic: mixed types, streams, pointer modes, copies and refusals.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "cublas_support.h"

namespace {

using Handle = WithHandle<float>;
using SlowHandle = Handle;

template <class In, class Out, class Factor>
void expect_product(cublasHandle_t handle, cudaDataType in, cudaDataType out,
                    cublasComputeType_t compute, double largest) {
  const int n = 8;
  Array<In> a(kRoom, 16), b(kRoom, 16);
  Array<Out> c(kRoom, 16);
  for (int i = 0; i < kRoom; ++i) {
    a[i] = std::round(largest * std::sin(i));
    b[i] = std::round(largest * std::cos(i * 3));
    c[i] = i % 5;
  }
  a.upload(), b.upload(), c.upload();
  const auto alpha = narrow<Factor>(2), beta = narrow<Factor>(1);
  EXPECT_OK(cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, n, n, n, &alpha, a, in, kLd, b, in, kLd,
                         &beta, c, out, kLd, compute, CUBLAS_GEMM_DEFAULT));
  accumulate(c.wanted, n, n, 2,
             product(applied(CUBLAS_OP_T, stored(a.wanted)), stored(b.wanted), n), 1);
  EXPECT_TRUE(c.is_right(0)) << in << " to " << out;
}

TEST_F(Handle, MultipliesShortFloats) {
  expect_product<__half, __half, __half>(handle, CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F, 9);
  expect_product<__half, float, float>(handle, CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F, 200);
  expect_product<__nv_bfloat16, __nv_bfloat16, float>(handle, CUDA_R_16BF, CUDA_R_16BF,
                                                      CUBLAS_COMPUTE_32F, 3);
}

TEST_F(SlowHandle, MultipliesBytes) {
  expect_product<std::int8_t, int, int>(handle, CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I, 127);
}

TEST_F(Handle, SumsHalvesAsFloats) {
  Array<__half> x(5000), result(1);
  std::ranges::fill(x.wanted, 1);  // a sum in half would stop at 2048
  x.upload();
  EXPECT_OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
  EXPECT_OK(cublasDotEx(handle, 5000, x, CUDA_R_16F, 1, x, CUDA_R_16F, 1, result, CUDA_R_16F,
                        CUDA_R_32F));
  EXPECT_EQ(result.download(), Numbers{5000});
}

/// CLBlast has other kernels for large products, and copies some operands for them.
TEST_F(SlowHandle, MultipliesLargeMatrices) {
  for (const auto &[n, count] : {std::pair(1024, 1), {1100, 1}, {1536, 2}}) {
    Array<float> a(n * n, 0), b(count * n * n, 0), c(count * n * n, 4 * (count - 1));
    cudaMemset(c, 0xff, count * n * n * sizeof(float));
    EXPECT_OK(cublasSgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &alpha, a, n, 0,
                                        b, n, n * n, &zero, c, n, n * n, count));
    const Numbers found = c.download();
    for (int i = 0; i < count * n * n; i += 4999) {
      Number sum = 0;
      for (int k = 0; k < n; ++k)
        sum += a[i % n + k * n] * b[k + i / n * n];
      ASSERT_EQ(found[i], sum * widen(alpha)) << n << ", " << i;
    }
  }
}

TEST_F(Handle, ReadsDeviceFactorsAtEachLaunchOfAGraph) {
  Array<float> x(4), y(4), factor(1);
  cudaStream_t stream = nullptr;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t exec = nullptr;
  ASSERT_EQ(cudaStreamCreate(&stream), cudaSuccess);
  EXPECT_OK(cublasSetStream(handle, stream));
  EXPECT_OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
  ASSERT_EQ(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed), cudaSuccess);
  EXPECT_OK(cublasSdot(handle, 4, x, 1, y, 1, factor));
  EXPECT_OK(cublasSaxpy(handle, 4, factor, x, 1, y, 1));
  ASSERT_EQ(cudaStreamEndCapture(stream, &graph), cudaSuccess);
  ASSERT_EQ(cudaGraphInstantiate(&exec, graph, 0), cudaSuccess);
  for (int launch = 0; launch < 2; ++launch) {
    EXPECT_EQ(cudaGraphLaunch(exec, stream), cudaSuccess);
    const Number dot = product(applied(CUBLAS_OP_T, stored(x.wanted)), stored(y.wanted), 4)(0, 0);
    accumulate(y.wanted, 4, 1, dot, stored(x.wanted), 1);
  }
  EXPECT_TRUE(y.is_right());
  cudaGraphExecDestroy(exec);
  cudaGraphDestroy(graph);
}

TEST_F(Handle, WorksOnManagedMemory) {
  float *data = nullptr;
  ASSERT_EQ(cudaMallocManaged(&data, 4 * sizeof(float)), cudaSuccess);
  std::ranges::copy(std::array{1, 2, 4, 8}, data);
  EXPECT_OK(cublasSaxpy_64(handle, 2, &alpha, data + 2, 1, data, 1));
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  EXPECT_EQ(std::vector(data, data + 4), (std::vector<float>{7, 14, 4, 8}));
  cudaFree(data);
}

TEST_F(Handle, CopiesVectorsAndMatricesWithGaps) {
  Array<float> device(8);
  const float values[] = {1, 2, 3, 4, 5, 6};
  std::vector<float> back(5);
  EXPECT_OK(cublasSetMatrix(2, 2, sizeof(float), values, 3, device, 4));
  EXPECT_OK(cublasSetVector(2, sizeof(float), values + 2, 3, device + 2, 4));
  EXPECT_OK(cublasGetMatrix(2, 2, sizeof(float), device + 1, 4, back.data(), 3));
  EXPECT_EQ(back, (std::vector<float>{2, 3, 0, 5, 6}));
  EXPECT_OK(cublasGetVector(2, sizeof(float), device, 4, back.data(), 2));
  EXPECT_EQ(back, (std::vector<float>{1, 3, 4, 5, 6}));
}

TEST_F(Handle, RefusesBadArguments) {
  Array<float> data(kRoom);
  const auto multiply = [&](cublasHandle_t with, int m, int ld) {
    return cublasSgemm(with, CUBLAS_OP_N, CUBLAS_OP_N, m, 4, 4, &alpha, data, ld, data, 4, &beta,
                       data, 4);
  };
  EXPECT_EQ(multiply(nullptr, 4, 4), CUBLAS_STATUS_NOT_INITIALIZED);
  EXPECT_EQ(multiply(handle, -1, 4), CUBLAS_STATUS_INVALID_VALUE);
  EXPECT_EQ(multiply(handle, 4, 3), CUBLAS_STATUS_INVALID_VALUE);
  EXPECT_OK(multiply(handle, 0, 4));
  EXPECT_TRUE(data.is_right());
}

#ifdef __CUTOCL_BLAS_ROUTINES  // NVIDIA's library lets the kernel fault
TEST_F(Handle, SaysWhichOperandIsOutOfReach) {
  Array<float> data(8);
  float local[8] = {};
  testing::internal::CaptureStderr();
  EXPECT_EQ(cublasScopy(handle, 8, local, 1, data, 1), CUBLAS_STATUS_INVALID_VALUE);
  EXPECT_EQ(cublasSscal(handle, 9, &alpha, data, 1), CUBLAS_STATUS_INVALID_VALUE);
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "cutocl: cublasScopy: x is not in memory that the device can use\n"
            "cutocl: cublasSscal: x spans 36 bytes, but its allocation ends after 32\n");
}
#endif

}  // namespace
