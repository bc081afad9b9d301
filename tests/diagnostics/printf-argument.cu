#include <cstdio>

__global__ void mismatched(float x) {
  printf("%d\n", x);  // warning: does not match its argument
  printf("%f\n", x);
}
