// The corrected form of elimination_race. Only the end of a launch orders different blocks, so one
// kernel reads the first column, and a second one overwrites it.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

#define N 8
#define TILE 4

__global__ void find_factors(const float *matrix, float *factors) {
  factors[threadIdx.x] = matrix[threadIdx.x * N] / matrix[0];
}

__global__ void clear_first_column(float *matrix, const float *factors) {
  int col = blockIdx.x * TILE + threadIdx.x, row = blockIdx.y * TILE + threadIdx.y;
  if (row > 0) matrix[row * N + col] -= factors[row] * matrix[col];
}

int main() {
  float host[N * N], *matrix, *factors;
  for (int i = 0; i < N * N; ++i) host[i] = 1 + i * 29 % 13;
  cudaMalloc(&matrix, sizeof host);
  cudaMalloc(&factors, N * sizeof(float));
  cudaMemcpy(matrix, host, sizeof host, cudaMemcpyHostToDevice);
  find_factors<<<1, N>>>(matrix, factors);
  clear_first_column<<<dim3(N / TILE, N / TILE), dim3(TILE, TILE)>>>(matrix, factors);
  cudaMemcpy(host, matrix, sizeof host, cudaMemcpyDeviceToHost);
  printf("last element %g\n", host[N * N - 1]);
}
