// expected from: nvcc 13.0 on an NVIDIA GPU
// read() fills one part of a large managed buffer while a kernel works on another.
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <unistd.h>
__global__ void k(char *p) { p[threadIdx.x] = 7; }
int main() {
  char *m; cudaMallocManaged(&m, 4 << 20); memset(m, 1, 4 << 20);
  k<<<1, 32>>>(m);
  int fd = open("/dev/zero", O_RDONLY);
  long got = read(fd, m + (2 << 20), 4096);
  cudaDeviceSynchronize();
  printf("read %ld, %d %d\n", got, m[0], m[2 << 20]);
}
