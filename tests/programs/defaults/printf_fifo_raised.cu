// expected from: nvcc 13.0 on an NVIDIA GPU
// With the printf buffer raised to 128 MiB, one block's 20 MB of output all arrives.
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <sys/stat.h>
#include <unistd.h>
__global__ void k(int n) { for (int i = 0; i < n; ++i) printf("%0200d\n", i); }
int main() { cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 128 << 20); FILE *f = tmpfile(); int keep = dup(1); dup2(fileno(f), 1);
  k<<<1, 100>>>(1000); int e = cudaDeviceSynchronize(); fflush(stdout); dup2(keep, 1); struct stat s; fstat(fileno(f), &s); printf("error %d, %ld bytes (expected 20100000)\n", e, (long)s.st_size); }
