__global__ void where(void **out) {
  *out = __builtin_return_address(0);  // error: '__builtin_return_address' has no OpenCL C
}
