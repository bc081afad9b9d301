// Host-only code uses an operator that is __device__ under __CUDA_ARCH__ and __host__ otherwise; the device pass must not reject it.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
struct Fixed { int raw; __host__ __device__ operator float() const { return raw / 16.0f; } };
struct Other { int raw; __host__ __device__ Other(Fixed f) : raw(f.raw) {} };
__host__ __device__ inline int operator-(Other a, Other b) { return -1; }
#ifdef __CUDA_ARCH__
__device__ inline Fixed operator-(const Fixed &a, const Fixed &b) { return {a.raw - b.raw}; }
#else
__host__ __device__ inline Fixed operator-(const Fixed &a, const Fixed &b) { return {a.raw - b.raw}; }
#endif
static int gap(const Fixed &a, const Fixed &b) { return (a - b).raw; }
__global__ void k(int *o, Fixed a, Fixed b) { *o = (a - b).raw; }
int main() {
  int *o; cudaMallocManaged(&o, 4);
  k<<<1, 1>>>(o, Fixed{50}, Fixed{8});
  cudaDeviceSynchronize();
  printf("%d %d\n", *o, gap(Fixed{9}, Fixed{4}));
}
