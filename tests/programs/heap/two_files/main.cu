// All files share one heap. Its limit is fixed by its first use, and a reset gives a new heap.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: least
#include <cstdio>

void take_in_other_file(int **slot, size_t size);

__global__ void give_back(int *memory, int *value) {
  *value = memory[5];
  free(memory);
}

int *taken(size_t size) {
  int **slot, *memory = nullptr;
  cudaMalloc(&slot, sizeof *slot);
  take_in_other_file(slot, size);
  cudaMemcpy(&memory, slot, sizeof memory, cudaMemcpyDeviceToHost);
  cudaFree(slot);
  return memory;
}

void set_limit(size_t size) {
  printf("set: %s", cudaGetErrorName(cudaDeviceSetLimit(cudaLimitMallocHeapSize, size)));
  cudaGetLastError();
  cudaDeviceGetLimit(&size, cudaLimitMallocHeapSize);
  printf(", now %zu\n", size);
}

int main() {
  set_limit(1000);
  set_limit(5000001);
  set_limit(32 << 20);
  int *first = taken(20 << 20), *on_device, value = 0;
  printf("first %d, second %d\n", first != nullptr, taken(20 << 20) != nullptr);
  cudaMalloc(&on_device, sizeof value);
  give_back<<<1, 1>>>(first, on_device);
  cudaMemcpy(&value, on_device, sizeof value, cudaMemcpyDeviceToHost);
  printf("held %d, third %d\n", value, taken(20 << 20) != nullptr);
  set_limit(64 << 20);
  set_limit(32 << 20);

  cudaDeviceReset();
  set_limit(96 << 20);
  printf("after a reset %d\n", taken(40 << 20) != nullptr);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
