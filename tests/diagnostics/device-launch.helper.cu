__global__ void child(int *out) { *out = 1; }

__device__ void on_device(int *out) {
  child<<<1, 1>>>(out);  // error: cannot launch a kernel from a kernel
}
__host__ __device__ void on_either(int *out) {
  child<<<1, 1>>>(out);  // error: cannot launch a kernel from a kernel
}
__global__ void first(int *out) { on_device(out); }
__global__ void second(int *out) { on_either(out); }
