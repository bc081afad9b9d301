// Uses each form that a port's host code is written in, and each kind of kernel argument.
#include <cstdio>

__constant__ int step_size;
__managed__ int total = 1;

struct View {
  int *data;
};

struct Twice {
  __device__ int operator()(int x) const { return 2 * x; }
};

__global__ void fill(View view) {
  extern __shared__ int tile[];
  tile[threadIdx.x] = step_size * threadIdx.x;
  __syncthreads();
  if (threadIdx.x < 32)
    view.data[threadIdx.x] = __shfl_xor_sync(~0u, tile[31 - threadIdx.x], 1);
}

template <class F> __global__ void apply(const int *data, int index, F change) {
  total += change(data[index]);
}

int main() {
  int *data, three = 3, table[2] = {5, 7};
  cudaMalloc(&data, 32 * sizeof(int));
  cudaMemcpyToSymbol(step_size, &three, sizeof three);
  fill<<<1, 32, 32 * sizeof(int)>>>({data});
  apply<<<1, 1>>>(data, 0, Twice());
  apply<<<1, 1>>>(data + 1, 0, [=] __device__(int x) { return x + table[1]; });
  apply<<<1, 1>>>(data, 2, [=] __host__ __device__(auto x) { return x * three; });
  cudaDeviceSynchronize();
  printf("%d\n", total);  // 1 + 2 * 90 + (93 + 7) + 84 * 3
}
