// A faulty program: it clears a matrix's first column in place, so one block overwrites the column
// while another still needs it. `cutocl check` names the race; elimination_two_launches cures it.
#include <cstdio>

#define N 8
#define TILE 4

__global__ void clear_first_column(float *matrix) {
  __shared__ float factors[TILE];
  int col = blockIdx.x * TILE + threadIdx.x, row = blockIdx.y * TILE + threadIdx.y;
  if (threadIdx.x == 0) factors[threadIdx.y] = matrix[row * N] / matrix[0];
  __syncthreads();  // orders this block's threads, and no others
  if (row > 0) matrix[row * N + col] -= factors[threadIdx.y] * matrix[col];
}

int main() {
  float host[N * N], *matrix;
  for (int i = 0; i < N * N; ++i) host[i] = 1 + i * 29 % 13;
  cudaMalloc(&matrix, sizeof host);
  cudaMemcpy(matrix, host, sizeof host, cudaMemcpyHostToDevice);
  clear_first_column<<<dim3(N / TILE, N / TILE), dim3(TILE, TILE)>>>(matrix);
  cudaMemcpy(host, matrix, sizeof host, cudaMemcpyDeviceToHost);
  printf("last element %g\n", host[N * N - 1]);
}
