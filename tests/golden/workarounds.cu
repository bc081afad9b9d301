// Kernels that between them call for each of PoCL's workarounds; check_workarounds.py reads them.

__device__ __noinline__ int own_index() { return threadIdx.x; }

__device__ void put(int *tile, int t) { tile[t] = t; }

__global__ void lends_and_keeps(int *p) {
  __shared__ int tile[64];
  put(tile, own_index());
  __syncthreads();
  int mirrored = tile[63 - threadIdx.x];
  __syncthreads();
  p[threadIdx.x] = mirrored;
}

__global__ void opens_with_a_branch(int *p, int opens) {
  if (opens) {
    if (threadIdx.x < 5) p[threadIdx.x] = 1;
    __syncthreads();
  }
}

__global__ void common_switch(int *p, int choice) {
  switch (choice) {
  case 0: __syncthreads(); p[threadIdx.x] = 1;
  }
}

__global__ void common_branch_and_loop(int *p, int wanted, int rounds) {
  if (wanted) __syncthreads();
  while (rounds--)
    for (int i = threadIdx.x; i < 99; i += 64) p[i] += __shfl_sync(~0u, i, 0);
}

__global__ void loop_of_one_warp(int *p) {
  if (threadIdx.x < 32)
    for (int i = 0; i < 4; ++i) p[threadIdx.x] += __shfl_sync(~0u, p[threadIdx.x], i);
}

__global__ void loop_of_some(int *p, const int *q, int n) {
  int sum = 0;
  if (n || q[threadIdx.x])
    for (int i = 0; i < n; ++i) sum += q[i + threadIdx.x];
  p[threadIdx.x] = sum;
}

template <int Depth> __device__ int deep(int value) { return deep<Depth - 1>(value) + 1; }
template <> __device__ int deep<0>(int value) { return value; }

__global__ void many_functions(int *p) {
#pragma unroll
  for (int i = 0; i < 4; ++i) p[threadIdx.x] += __shfl_sync(~0u, deep<40>(p[threadIdx.x]), i);
}
