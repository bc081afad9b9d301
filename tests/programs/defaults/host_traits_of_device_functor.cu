// expected from: nvcc 13.0 on an NVIDIA GPU
// Host code may ask std::invoke_result for the result type of a functor whose operator() is __device__.
#include <cstdio>
#include <type_traits>
struct Halve { __device__ double operator()(int v) const { return v * 0.5; } };
template <class F, class R> __global__ void map(F f, R *out) { out[threadIdx.x] = f(threadIdx.x); }
template <class F> void show(F f) {
  using R = std::invoke_result_t<F, int>;
  R *d, h[4];
  cudaMalloc(&d, sizeof h);
  map<<<1, 4>>>(f, d);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  printf("%zu: %g %g\n", sizeof(R), double(h[1]), double(h[3]));
}
int main() { show(Halve{}); }
