extern int seed;
const int scaled = seed * 2;

template <class T> __host__ __device__ T read() {
  return scaled;  // error: 'scaled'
}
__global__ void reaches(int *out) { *out = read<int>(); }
