__global__ void converts(size_t address, int *out) {
  *out = *(int *)__cvta_shared_to_generic(address);  // error: has no counterpart
}
