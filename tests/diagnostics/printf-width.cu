#include <cstdio>

__global__ void padded(int width) {
  printf("%*d\n", width, 1);  // warning: counts up to 32
  printf("%*d\n", 40, 1);
}
