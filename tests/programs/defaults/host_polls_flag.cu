// expected from: nvcc 13.0 on an NVIDIA GPU
// The host polls a flag that a kernel sets in mapped memory.
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
__global__ void work(volatile int *flag) { *flag = 1; __threadfence_system(); }
int main() {
  int *flag; cudaHostAlloc(&flag, 4, cudaHostAllocMapped); *flag = 0;
  work<<<1, 1>>>(flag);
  while (!*(volatile int *)flag) {}
  puts("done");
}
