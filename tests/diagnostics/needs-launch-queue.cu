__global__ void child(int *out) { *out = 1; }

__device__ void start(int *out) { child<<<1, 1>>>(out); }

__global__ void parent(int *out) {  // warning: 'parent' uses the device runtime
  start(out);
}

// A thread's last error needs no host.
__global__ void asks(int *out) { *out = cudaGetLastError(); }
