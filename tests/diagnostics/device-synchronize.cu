__global__ void child(int *out) { *out = 1; }

__global__ void parent(int *out) {
  child<<<1, 1>>>(out);
  cudaDeviceSynchronize();  // error: 'cudaDeviceSynchronize' has no counterpart
  ++*out;
}

// Only the host reaches this call.
__host__ __device__ void finish() { cudaDeviceSynchronize(); }
