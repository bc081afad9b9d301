__device__ int elsewhere(int);
__device__ int never_called(int);

__global__ void calls(int *out) {
  *out = elsewhere(1);  // error: the device function 'elsewhere' has no definition
}
