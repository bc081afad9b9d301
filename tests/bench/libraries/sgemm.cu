// Multiplies square matrices of floats with cuBLAS.
// Link: -lcublas
#include <cublas_v2.h>

#include "../bench.h"

static void measure(cublasHandle_t handle, const char *name, int n) {
  const std::vector<float> a = bench::uniforms(n * n, 1), b = bench::uniforms(n * n, 2);
  bench::DeviceArray<float> device_a(a), device_b(b), device_c(n * n);
  const float one = 1, zero = 0;
  bench::time("library", name, 4, [&] {
    bench::require(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, device_a.data, n,
                               device_b.data, n, &zero, device_c.data, n) == CUBLAS_STATUS_SUCCESS,
                   "cublasSgemm");
  });

  const std::vector<float> c = device_c.download();
  bench::sample(c.size(), 200, [&](size_t i) {
    double sum = 0;
    for (int k = 0; k < n; ++k)
      sum += double(a[i % n + k * n]) * b[k + i / n * n];
    bench::require_near(c[i], sum, 1e-5);
  });
}

int main() {
  cublasHandle_t handle;
  bench::require(cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS, "cublasCreate");
  measure(handle, "sgemm_small", bench::size(1000, 50));
  measure(handle, "sgemm_large", bench::size(4096, 128));
  cublasDestroy(handle);
}
