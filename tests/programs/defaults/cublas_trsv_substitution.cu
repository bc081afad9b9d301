// flags: -lcublas
// needs: library cublas
// expected from: nvcc 13.0 on an NVIDIA GPU
// Substitution solves the first system exactly, and divides by zero in the second.
#include <cmath>
#include <cstdio>
#include <cublas_v2.h>
#include <vector>

static std::vector<float> solve(cublasHandle_t handle, const std::vector<float> &matrix,
                                std::vector<float> side) {
  const int n = side.size();
  float *a, *x;
  cudaMalloc(&a, n * n * sizeof(float));
  cudaMalloc(&x, n * sizeof(float));
  cudaMemcpy(a, matrix.data(), n * n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(x, side.data(), n * sizeof(float), cudaMemcpyHostToDevice);
  cublasStrsv(handle, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, n, a, n, x, 1);
  cudaMemcpy(side.data(), x, n * sizeof(float), cudaMemcpyDeviceToHost);
  return side;
}

int main() {
  cublasHandle_t handle;
  cublasCreate(&handle);
  const int n = 16;
  std::vector<float> matrix(n * n, 0.0f), side(n, -9.0f);
  side[0] = 1;
  for (int j = 0; j < n; ++j) {
    matrix[j + j * n] = 1;
    if (j + 1 < n) matrix[j + 1 + j * n] = -10;
  }
  int ones = 0;
  for (float x : solve(handle, matrix, side)) ones += x == 1;
  std::printf("%d of %d unknowns are 1\n", ones, n);

  matrix[n * n - 1] = 0;
  side[n - 1] = 5;
  std::printf("the last unknown of a singular system is %s\n",
              std::isfinite(solve(handle, matrix, side).back()) ? "finite" : "not finite");
  cublasDestroy(handle);
}
