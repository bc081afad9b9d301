#include <cstdio>

__global__ void unknown(const char *format) {
  printf(format, 1);  // error: format is not known before the kernel runs
}

__global__ void chosen(int n) { printf(n == 1 ? "%d item\n" : "%d items\n", n); }
