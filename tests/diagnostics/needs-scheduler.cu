__global__ void locks(int *out) {
  __shared__ int lock;
  while (atomicCAS(&lock, 0, 1) != 0) {  // warning: a loop waits for another thread, so on its own this OpenCL C runs only
  }
  ++*out;
  atomicExch(&lock, 0);
}

__global__ void polls(volatile int *flag) {
  while (*flag == 0) {  // warning: is sure to be right only on
  }
}

// Some thread succeeds in each round, so nobody waits.
__global__ void doubles(int *value) {
  int seen = *value, expected;
  do {
    expected = seen;
    seen = atomicCAS(value, expected, 2 * expected);
  } while (seen != expected);
}

__global__ void two_arms(int *out, int n) {
  if (threadIdx.x < 32) {  // warning: threads meet from different paths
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

__global__ void into_loop(int *out) {
  int i = 0;
  if (out[threadIdx.x])  // warning: a jump passes a place where threads meet
    goto middle;
  for (; i < 4; ++i) {
    __syncthreads();
  middle:
    ++out[threadIdx.x];
  }
}

__global__ void forwards(int *out) {
  if (out[0])
    goto done;
  __syncthreads();
done:
  out[threadIdx.x + 1] = 1;
}
