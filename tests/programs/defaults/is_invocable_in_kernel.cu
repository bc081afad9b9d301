// expected from: nvcc 13.0 on an NVIDIA GPU
// Inside a kernel, std::is_invocable sees that a functor's __device__ operator() can be called.
#include <cstdio>
#include <type_traits>
struct Ramp { __device__ int operator()(int i) const { return 10 * i + 1; } };
template <class F> __global__ void fill(F f, int *out) {
  if constexpr (std::is_invocable_v<F, int>) out[threadIdx.x] = f(threadIdx.x);
  else out[threadIdx.x] = -1;
}
int main() {
  int *d, h[3];
  cudaMalloc(&d, sizeof h);
  fill<<<1, 3>>>(Ramp{}, d);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", h[0], h[1], h[2]);  // 1 11 21
}
