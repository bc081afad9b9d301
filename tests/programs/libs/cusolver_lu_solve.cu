// getrf factors a padded matrix that needs pivoting; getrs solves with it and with its transpose.
// flags: -lcusolver
// needs: library cusolver
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cmath>
#include <cstdio>
#include <cusolverDn.h>
constexpr int N = 11, Ld = 13, R = 2;

int main() {
  float a[Ld * N] = {}, b[N * R], *dA, *dB, *work;
  int pivots[N], *dPivots, *dInfo, info = -1, size = 0;
  for (int c = 0; c < N; ++c)
    for (int r = 0; r < N; ++r)
      a[c * Ld + r] = (r * 5 + c * c + r * c) % 7 - 3 + (r == (c * 4 + 3) % N ? 40 : 0);
  cudaMalloc(&dA, sizeof a), cudaMalloc(&dB, sizeof b), cudaMalloc(&dPivots, sizeof pivots),
      cudaMalloc(&dInfo, 4);
  cudaMemcpy(dA, a, sizeof a, cudaMemcpyHostToDevice);
  cusolverDnHandle_t h;
  cusolverDnCreate(&h);
  cusolverDnSgetrf_bufferSize(h, N, N, dA, Ld, &size);
  cudaMalloc(&work, size * sizeof(float));
  int status = cusolverDnSgetrf(h, N, N, dA, Ld, work, dPivots, dInfo);
  cudaMemcpy(&info, dInfo, 4, cudaMemcpyDeviceToHost);
  cudaMemcpy(pivots, dPivots, sizeof pivots, cudaMemcpyDeviceToHost);
  printf("status %d info %d pivots", status, info);
  for (int p : pivots)
    printf(" %d", p);
  for (cublasOperation_t op : {CUBLAS_OP_N, CUBLAS_OP_T}) {
    for (int i = 0; i < N * R; ++i) {
      b[i] = 0;
      for (int k = 0; k < N; ++k)
        b[i] +=
            a[op == CUBLAS_OP_N ? k * Ld + i % N : i % N * Ld + k] * (1 + (i / N * N + k) * 0.25f);
    }
    cudaMemcpy(dB, b, sizeof b, cudaMemcpyHostToDevice);
    status = cusolverDnSgetrs(h, op, N, R, dA, Ld, dPivots, dB, N, dInfo);
    cudaMemcpy(b, dB, sizeof b, cudaMemcpyDeviceToHost);
    int bad = 0;
    for (int i = 0; i < N * R; ++i)
      bad += !(std::fabs(b[i] - (1 + i * 0.25f)) < 1e-3f);
    printf("\nstatus %d x %.3f %.3f mismatches %d", status, b[1], b[N * R - 1], bad);
  }
  printf("\n");
  cusolverDnDestroy(h);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  return 0;
}
