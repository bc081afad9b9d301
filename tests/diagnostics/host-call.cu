int on_host(int x);

__host__ __device__ int either(int x) {
  return on_host(x);  // error: 'on_host' is a host function
}
__global__ void reaches(int *out) { *out = either(1); }

__host__ __device__ int only_host_calls_this(int x) { return on_host(x); }
