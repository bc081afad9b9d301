__global__ void with_new(int **out) {
  *out = new int(1);  // error: cannot allocate or free memory in a kernel
}

__global__ void with_malloc(void **out) {
  *out = malloc(4);  // error: 'malloc' has no counterpart
}

// Placement new allocates nothing.
#include <new>
__global__ void in_place(int *out) { new (out) int(1); }
