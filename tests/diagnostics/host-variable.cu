int counter;

template <class T> __host__ __device__ T read() {
  return counter;  // error: 'counter' is a host variable
}
__global__ void reaches(int *out) { *out = read<int>(); }

const int kLimit = 3;
__global__ void reads_constant(int *out) { *out = kLimit; }
