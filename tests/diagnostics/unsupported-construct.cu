__host__ __device__ int checked(int x) {
  if (x < 0)
    throw x;  // error: device code has no exceptions
  return x;
}
__global__ void throws(int *out) { *out = checked(*out); }

__global__ void squares(_Complex float *z) {
  z[0] = z[1] * z[1];  // error: no arithmetic on _Complex
}
__global__ void adds(_Complex float *z) {
  z[0] += 1;  // error: no arithmetic on _Complex
}
