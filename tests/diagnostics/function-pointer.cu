__device__ int twice(int x) { return 2 * x; }

__global__ void calls(int (*function)(int), int *out) {
  *out = function(1);  // error: this calls through a pointer
}

// A template argument is known at translation.
template <int (*Function)(int)> __global__ void bound(int *out) { *out = Function(1); }
template __global__ void bound<twice>(int *);

__device__ int count(int first, ...);
__global__ void picks(int (**out)(int, ...)) {
  *out = count;  // error: is used as a value
}
