__global__ void locks(int *out) {
  __shared__ int lock;
  while (atomicCAS(&lock, 0, 1) != 0) {  // error: waits for another thread of its block
  }
  ++*out;
  atomicExch(&lock, 0);
}

__global__ void polls(volatile int *flag) {
  while (*flag == 0) {  // warning: this loop waits for another thread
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
