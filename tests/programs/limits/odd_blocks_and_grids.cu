// Blocks that no work-group divides, grids of three dimensions, and more spilled blocks than one
// workspace holds, all through pointers into the middle of a buffer.
// also on: least rusticl,threads=64,local=32768
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
#include <vector>

__device__ unsigned place() {
  const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  return ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__global__ void alone(unsigned *out) { out[place()] = place(); }

// Each block's numbers in reverse.
__global__ void together(unsigned *out, unsigned start) {
  extern __shared__ unsigned numbers[];
  const unsigned size = blockDim.x * blockDim.y * blockDim.z, rank = place() % size;
  start += rank;
  numbers[start] = place();
  if (__syncthreads_count(rank % 2) != size / 2) return;
  out[place()] = numbers[start - rank + size - 1 - rank];
}

void check(dim3 grid, dim3 block, unsigned start) {
  const unsigned size = block.x * block.y * block.z, count = grid.x * grid.y * grid.z * size;
  std::vector<unsigned> found(2 * count + 1);
  unsigned *device, wrong = 0;
  cudaMalloc(&device, found.size() * sizeof(unsigned));
  alone<<<grid, block>>>(device + 1);
  together<<<grid, block, (start + size) * sizeof(unsigned)>>>(device + 1 + count, start);
  cudaMemcpy(found.data(), device, found.size() * sizeof(unsigned), cudaMemcpyDeviceToHost);
  for (unsigned i = 0; i < count; ++i)
    wrong += (found[1 + i] != i) + (found[1 + count + i] != i / size * size + size - 1 - i % size);
  printf("%s, %u wrong\n", cudaGetErrorName(cudaGetLastError()), wrong);
  cudaFree(device);
}

int main() {
  cudaFuncSetAttribute(together, cudaFuncAttributeMaxDynamicSharedMemorySize, 227 << 10);
  check(dim3(3), dim3(1021), 0);
  check(dim3(11, 7, 5), dim3(5, 7, 9), (227 << 8) - 5 * 7 * 9);
}
