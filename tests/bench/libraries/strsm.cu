// Solves triangular systems of floats with cuBLAS.
// Link: -lcublas
#include <cublas_v2.h>

#include "../bench.h"

static void measure(cublasHandle_t handle, const char *name, int n, int sides) {
  std::vector<float> a = bench::uniforms(n * n, 1);
  for (int i = 0; i < n; ++i)
    a[i + i * n] = n;
  const std::vector<float> b = bench::uniforms(n * sides, 2);
  bench::DeviceArray<float> device_a(a), device_b(b), device_x(n * sides);
  const float one = 1;
  bench::time("library", name, 4, [&] {
    cudaMemcpyAsync(device_x.data, device_b.data, b.size() * sizeof(float), cudaMemcpyDefault);
    const cublasStatus_t status =
        sides == 1 ? cublasStrsv(handle, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT,
                                 n, device_a.data, n, device_x.data, 1)
                   : cublasStrsm(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N,
                                 CUBLAS_DIAG_NON_UNIT, n, sides, &one, device_a.data, n,
                                 device_x.data, n);
    bench::require(status == CUBLAS_STATUS_SUCCESS, name);
  });

  const std::vector<float> x = device_x.download();
  bench::sample(x.size(), 200, [&](size_t i) {
    double sum = 0;
    for (size_t k = 0; k <= i % n; ++k)
      sum += double(a[i % n + k * n]) * x[k + i / n * n];
    bench::require_near(sum + 1, b[i] + 1, 1e-5);
  });
}

int main() {
  cublasHandle_t handle;
  bench::require(cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS, "cublasCreate");
  measure(handle, "strsv", bench::size(4096, 100), 1);
  measure(handle, "strsm_small", bench::size(256, 50), bench::size(256, 50));
  measure(handle, "strsm_large", bench::size(4096, 128), bench::size(4096, 128));
  cublasDestroy(handle);
}
