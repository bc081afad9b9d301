// expected from: nvcc 13.0 on an NVIDIA GPU
// The host and a running kernel hand data to each other through pinned, managed and registered memory.
#include <cstdio>
#include <cstring>

constexpr int count = 1 << 16;

__global__ void converse(volatile int *flags, int *data) {
  for (int i = 0; i < count; ++i) data[i] = i;
  __threadfence_system();
  flags[0] = 1;
  while (flags[1] == 0) {}
  __threadfence_system();
  flags[2] = *(volatile int *)data + 1;
}

int main() {
  int *pinned, *managed, *data;
  cudaMallocHost(&pinned, 12);
  cudaMallocManaged(&managed, 12);
  cudaMallocManaged(&data, count * sizeof(int));
  static int registered[3];
  cudaHostRegister(registered, sizeof registered, cudaHostRegisterMapped);
  for (volatile int *flags : {pinned, managed, registered}) {
    flags[0] = flags[1] = flags[2] = 0;
    memset(data, 0, count * sizeof(int));
    converse<<<1, 1>>>(flags, data);
    while (flags[0] == 0) {}
    __sync_synchronize();
    int right = 0;
    for (int i = count - 1; i >= 0; --i) right += data[i] == i;
    data[0] = 40;
    __sync_synchronize();
    flags[1] = 1;
    const cudaError_t error = cudaDeviceSynchronize();
    printf("%d right, answer %d, %s\n", right, flags[2], cudaGetErrorName(error));
  }
}
