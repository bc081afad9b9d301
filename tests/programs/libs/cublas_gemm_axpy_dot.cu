// cuBLAS sgemm with transposes and padded leading dimensions; axpy and dot with strides.
// flags: -lcublas
// needs: library cublas
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cublas_v2.h>

#include <cstdio>
#include <vector>

constexpr int kM = 13, kN = 9, kK = 17, kLd = 20, kSize = kLd * kLd;

__global__ void fill(float *v, int seed) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  v[i] = (i * seed % 23 + 1) * 0.125f;
}

void report(const char *label, const float *device) {
  std::vector<float> v(kSize);
  cublasGetVector(kSize, sizeof(float), device, 1, v.data(), 1);
  double sum = 0;
  for (int i = 0; i < kSize; ++i) sum += (i % 31 + 1.0) * v[i];
  printf("%s: %.6g %.6g padding %.6g checksum %.6g\n", label, v[1], v[(kN - 1) * kLd + kM - 1],
         v[kM], sum);
}

int main() {
  float *a, *b, *c;
  cudaMalloc(&a, kSize * sizeof(float));
  cudaMalloc(&b, kSize * sizeof(float));
  cudaMalloc(&c, kSize * sizeof(float));
  fill<<<kLd, kLd>>>(a, 3);
  fill<<<kLd, kLd>>>(b, 5);
  cublasHandle_t handle;
  cublasCreate(&handle);

  const float alpha = 0.5f, beta = 2.0f, zero = 0.0f;
  const char *names[] = {"NN", "TN", "NT", "TT"};
  for (int mode = 0; mode < 4; ++mode) {
    fill<<<kLd, kLd>>>(c, 7);
    if (mode == 3)  // with beta zero, NaNs in the output matrix are ignored
      cudaMemset2D(c, kLd * sizeof(float), 0xff, kM * sizeof(float), kN);
    cublasSgemm(handle, mode & 1 ? CUBLAS_OP_T : CUBLAS_OP_N, mode & 2 ? CUBLAS_OP_T : CUBLAS_OP_N,
                kM, kN, kK, &alpha, a, kLd, b, kLd, mode == 3 ? &zero : &beta, c, kLd);
    report(names[mode], c);
  }

  cublasSaxpy(handle, 100, &beta, a + 2, 3, c + 1, 2);
  report("axpy", c);
  float dot;
  cublasSdot(handle, kLd, a + 1, kLd, c, 1, &dot);
  printf("dot: %.6g\n", dot);

  // The scalar stays on the device between the two calls.
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  cublasSdot(handle, 8, a, 1, a + 30, 2, b);
  cublasSaxpy(handle, kSize, b, a, 1, c, 1);
  report("device scalar", c);
  cublasDestroy(handle);
  for (float *p : {a, b, c}) cudaFree(p);
  return 0;
}
