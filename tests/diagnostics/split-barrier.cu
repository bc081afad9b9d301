__global__ void two_arms(int *out, int n) {
  if (threadIdx.x < 32) {  // warning: threads wait at different barriers
    for (int i = 0; i < n; ++i)
      __syncthreads();
  } else {
    for (int i = 0; i < n; ++i) {
      ++out[threadIdx.x];
      __syncthreads();
    }
  }
}

// All threads of a block take the same arm.
__global__ void same_arm(int *out, int n) {
  if (blockIdx.x == 0) {
    for (int i = 0; i < n; ++i)
      __syncthreads();
  } else {
    ++out[threadIdx.x];
    __syncthreads();
  }
}
