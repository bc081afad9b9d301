__device__ int elsewhere(int);
__device__ int never_called(int);

__global__ void calls(int *out) {
  *out = elsewhere(1);  // error: the device function 'elsewhere' has no definition
}

__global__ void absent_child();
__global__ void launches_it() {
  absent_child<<<1, 1>>>();  // error: the kernel 'absent_child' has no definition
}
