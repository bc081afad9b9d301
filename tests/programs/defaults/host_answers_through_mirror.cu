// The host and a running kernel take turns, with a flag in one allocation and the data in another.
// also on: discrete,buffers,separate-memory
// expected from: arithmetic, as the comments show
#include <cstdio>

constexpr int count = 3000, rounds = 3;

__global__ void serve(volatile int *flags, int *data) {
  for (int round = 1; round <= rounds; ++round) {
    while (flags[0] != round) {}
    __threadfence();
    for (int i = 0; i < count; ++i) data[i] += i;
    __threadfence();
    flags[1] = round;
  }
}

int main() {
  volatile int *flags;
  int *data;
  cudaMallocManaged((void **)&flags, 2 * sizeof(int));
  cudaMallocManaged(&data, count * sizeof(int));
  flags[0] = flags[1] = 0;
  serve<<<1, 1>>>(flags, data);
  for (int round = 1; round <= rounds; ++round) {
    for (int i = 0; i < count; ++i) data[i] = 1000 * round;
    __sync_synchronize();
    flags[0] = round;
    while (flags[1] != round) {}
    __sync_synchronize();
    int right = 0;
    for (int i = count - 1; i >= 0; --i) right += data[i] == 1000 * round + i;
    printf("%d\n", right);  // all of them
  }
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
