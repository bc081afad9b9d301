// A lane overwrites what another of its warp has just written, and nothing but lock-step orders them.
// expected from: worked out by hand; the later statement's values stay
#include <cstdio>

__global__ void clear_then_mark(int *out) {
  __shared__ int cells[32];
  cells[threadIdx.x] = 0;
  if (threadIdx.x == 0)
    cells[2] = 7;
  __syncthreads();
  out[threadIdx.x] = cells[threadIdx.x];
}

// The upper lanes' padding falls on the place of the sums.
__device__ void store_with_sums(int value, int *values, int *sums) {
  int sum = value;
  for (int step = 4; step > 0; step /= 2)
    sum += __shfl_xor_sync(~0u, sum, step);
  values[threadIdx.x] = value;
  if (threadIdx.x % 8 == 0 && threadIdx.x < 16)
    sums[threadIdx.x / 8] = sum;
}

__global__ void pad_then_sum(int *out) {
  __shared__ int cells[32];
  if (threadIdx.y == 0)
    store_with_sums(threadIdx.x < 16 ? threadIdx.x : 0, cells, cells + 16);
  __syncthreads();
  if (threadIdx.y == 1)
    out[threadIdx.x] = cells[threadIdx.x];
}

int main() {
  int *out;
  cudaMallocManaged(&out, 64 * sizeof *out);
  clear_then_mark<<<1, 32>>>(out);
  pad_then_sum<<<1, dim3(32, 4)>>>(out + 32);
  cudaDeviceSynchronize();
  printf("marked: %d %d %d\n", out[1], out[2], out[3]);
  printf("sums: %d %d %d %d\n", out[47], out[48], out[49], out[50]);
}
