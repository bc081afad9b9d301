// Questions about a pointer's space, and asynchronous copies to shared memory.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cooperative_groups/memcpy_async.h>
#include <cstdio>
#include <cuda_pipeline.h>

namespace cg = cooperative_groups;

__constant__ int table[2];

__device__ int space_of(const int *p) {
  return __isGlobal(p) + 2 * __isShared(p) + 4 * __isLocal(p) + 8 * __isConstant(p);
}

__global__ void probe(int *data, int choice) {
  __shared__ int tile[40], pairs[16];
  const cg::thread_block block = cg::this_thread_block();
  const int i = threadIdx.x;
  cg::memcpy_async(block, tile, data, sizeof tile);
  __pipeline_memcpy_async(pairs + 2 * i, data + 2 * i, 8, 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  cg::wait(block);
  if (i == 0) {
    data[0] = space_of(data);
    data[1] = space_of(tile);
    data[2] = space_of(&choice);
    data[3] = space_of(table);
    data[4] = space_of(choice ? tile : data);
    data[5] = __cvta_generic_to_shared(tile + 3) - __cvta_generic_to_shared(tile);
    data[6] = tile[39] + pairs[14] + pairs[15];
  }
}

int main() {
  int *device, data[40];
  for (int i = 0; i < 40; ++i)
    data[i] = 10 * i;
  cudaMalloc(&device, sizeof data);
  cudaMemcpy(device, data, sizeof data, cudaMemcpyHostToDevice);
  probe<<<1, 8>>>(device, 1);
  cudaMemcpy(data, device, sizeof data, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 7; ++i)
    printf("%d\n", data[i]);
}
