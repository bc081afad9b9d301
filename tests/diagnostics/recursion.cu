__device__ int depth(int n) {
  return n < 2 ? 1 : depth(n - 1) + depth(n - 2);  // error: 'depth' calls itself
}
__global__ void measure(int *out) {
  *out = depth(*out);  // note: reached from kernel 'measure'
}

// Neither a function that no kernel reaches nor a chain of instances is a fault.
__device__ int unreached(int n) { return n ? unreached(n - 1) : 0; }
template <int N> __device__ int count() { return 1 + count<N - 1>(); }
template <> __device__ int count<0>() { return 0; }
__global__ void counted(int *out) { *out = count<3>(); }
