// Shuffle reductions where a row of the block has fewer threads than the block has warps. Every
// lane's result counts, not only the first's.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
#include <vector>

template <class T> __global__ void reduce(T *out, int rounds) {
  const int rank = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  T sum = rank * 37 % 101, largest = sum;
  for (int round = 0; round < rounds; ++round) {
    for (int offset = 16; offset > 0; offset /= 2)
      sum += __shfl_down_sync(0xffffffff, sum, offset);
    if (rank / 32 % 2 == round)
      for (int offset = 4; offset > 0; offset /= 2)
        largest = max(largest, __shfl_xor_sync(0xffffffff, largest, offset, 8));
  }
  out[rank] = sum + largest;
}

template <class T> unsigned long digest(dim3 block) {
  std::vector<T> host(block.x * block.y * block.z);
  T *device;
  cudaMalloc(&device, host.size() * sizeof(T));
  reduce<<<1, block>>>(device, 2);
  cudaMemcpy(host.data(), device, host.size() * sizeof(T), cudaMemcpyDeviceToHost);
  cudaFree(device);
  unsigned long hash = 0;
  for (const T value : host)
    hash = hash * 31 + (unsigned long)value;
  return hash;
}

int main() {
  for (const dim3 block : {dim3(32), dim3(192), dim3(1, 96), dim3(2, 8, 10), dim3(24, 4)})
    printf("%u %u %u: %lu %lu\n", block.x, block.y, block.z, digest<int>(block),
           digest<double>(block));
  return cudaGetLastError();
}
