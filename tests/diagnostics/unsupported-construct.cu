__host__ __device__ int checked(int x) {
  if (x < 0)
    throw x;  // error: device code has no exceptions
  return x;
}
__global__ void throws(int *out) { *out = checked(*out); }
