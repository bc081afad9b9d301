// nvcc's closure-type traits tell device lambdas from host-device lambdas and from other callables.
// expected from: nvcc 13.0 on an NVIDIA GPU
// flags: --extended-lambda
#include <cstdio>
template <class F> __global__ void call(F f, int *out) { *out = f(5); }
template <class F> void describe(F f, int *d) {
  int h;
  call<<<1, 1>>>(f, d);
  cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost);
  printf("%d: device %d, host-device %d\n", h, __nv_is_extended_device_lambda_closure_type(F), __nv_is_extended_host_device_lambda_closure_type(F));
}
struct Negate { __device__ int operator()(int v) const { return -v; } };
int main() {
  int *d, k = 3;
  cudaMalloc(&d, 4);
  describe([=] __device__(int v) { return v + k; }, d);
  describe([=] __host__ __device__(int v) { return v * k; }, d);
  describe(Negate{}, d);
}
