// Float Monte Carlo option pricing written with double literals and curand_uniform.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: rusticl,no-doubles
#include <cstdio>
#include <curand_kernel.h>
constexpr int Threads = 128, Paths = 16, Steps = 8;

__global__ void price(float strike, float *out) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  curandState rng;
  curand_init(2024, id, 0, &rng);
  float total = 0.0, dt = 1.0 / Steps;
  for (int p = 0; p < Paths; ++p) {
    float spot = 100.0;
    for (int s = 0; s < Steps; ++s) {
      float shock = (curand_uniform(&rng) - 0.5) * 3.4641016;
      spot *= 1.0 + 0.03 * dt + 0.2 * sqrt(dt) * shock;
    }
    total += (spot > strike ? spot - strike : 0.0) * exp(-0.03);
  }
  out[id] = total / Paths;
}

int main() {
  float h[Threads], *d;
  cudaMalloc(&d, sizeof h);
  for (float strike : {90.f, 100.f, 110.f}) {
    price<<<2, Threads / 2>>>(strike, d);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    double mean = 0;
    for (float v : h) mean += v / Threads;
    printf("strike %.0f price %.4g first %.4g\n", strike, mean, h[0]);
  }
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  return 0;
}
