// A lambda is passed to a kernel. Its captures, device pointers among them, become a struct.
// flags: --extended-lambda
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

template <class Body> __global__ void for_each_index(int n, Body body) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) body(i);
}

int main() {
  const int n = 1000;
  static float xs[n], ys[n];
  for (int i = 0; i < n; ++i) {
    xs[i] = i;
    ys[i] = i % 7;
  }
  float *x, *y;
  cudaMalloc(&x, sizeof xs);
  cudaMalloc(&y, sizeof ys);
  cudaMemcpy(x, xs, sizeof xs, cudaMemcpyHostToDevice);
  cudaMemcpy(y, ys, sizeof ys, cudaMemcpyHostToDevice);

  float a = 2.5f;
  auto saxpy = [=] __device__(int i) { y[i] += a * x[i]; };
  for_each_index<<<(n + 127) / 128, 128>>>(n, saxpy);

  cudaMemcpy(ys, y, sizeof ys, cudaMemcpyDeviceToHost);
  cudaFree(x);
  cudaFree(y);
  printf("%.1f %.1f %.1f\n", ys[1], ys[500], ys[n - 1]);
}
