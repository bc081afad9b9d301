// Hand-written barriers in ordinary launches of as many blocks as the device says that it holds,
// for kernels that are limited by threads, by registers and by shared memory.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: rusticl
#include <cstdio>

__device__ unsigned arrivals, faults;
__device__ volatile unsigned generation;

__device__ void meet() {
  __syncthreads();
  if (threadIdx.x == 0) {
    const unsigned mine = generation;
    __threadfence();
    if (atomicInc(&arrivals, gridDim.x - 1) == gridDim.x - 1)
      generation = mine + 1;
    while (generation == mine) {
    }
    __threadfence();
  }
  __syncthreads();
}

// Each block checks what its neighbour has written, with so many values alive meanwhile.
template <int Live> __device__ void pass_round(volatile unsigned *slots) {
  unsigned live[Live];
#pragma unroll
  for (int i = 0; i < Live; ++i)
    live[i] = slots[gridDim.x + i] + i;
  for (unsigned round = 1; round <= 3; ++round) {
    slots[blockIdx.x] = round;
    meet();
    const unsigned seen = slots[(blockIdx.x + 1) % gridDim.x];
#pragma unroll
    for (int i = 0; i < Live; ++i)
      live[i] = live[i] * seen + 1;
    meet();
  }
#pragma unroll
  for (int i = 0; i < Live; ++i)
    if (live[i] != 6 * i + 10)
      atomicAdd(&faults, 1);
}

template <int Live> __global__ void keeps(unsigned *slots) { pass_round<Live>(slots); }
__global__ void __launch_bounds__(1024, 2) squeezed(unsigned *slots) { pass_round<40>(slots); }

__global__ void with_shared(unsigned *slots) {
  extern __shared__ unsigned kept[];
  kept[threadIdx.x] = blockIdx.x;
  pass_round<1>(slots);
  if (kept[blockDim.x - 1 - threadIdx.x] != blockIdx.x)
    atomicAdd(&faults, 1);
}

void run(const char *name, void (*kernel)(unsigned *), int threads, int bytes, int each = 0) {
  int multiprocessors = 0;
  cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
  if (each == 0)
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, threads, bytes);
  const int blocks = each * multiprocessors;
  unsigned *slots, found = 1;
  cudaMalloc(&slots, (blocks + 128) * sizeof(unsigned));
  cudaMemset(slots, 0, (blocks + 128) * sizeof(unsigned));
  kernel<<<blocks, threads, bytes>>>(slots);
  cudaMemcpyFromSymbol(&found, faults, sizeof found);
  printf("%s: %u faults, %s\n", name, found, cudaGetErrorName(cudaGetLastError()));
  cudaFree(slots);
}

int main() {
  run("many blocks", keeps<1>, 32, 0);
  run("many registers", keeps<90>, 96, 0);
  run("some shared memory", with_shared, 64, 7 << 10);
  run("much shared memory", with_shared, 64, 27 << 10);
  run("two blocks each", squeezed, 1024, 0, 2);
}
