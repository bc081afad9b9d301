// Batched 1-D complex FFTs of power-of-two, composite and prime lengths; no normalisation.
// flags: -lcufft
// needs: library cufft
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cufft.h>

#include <cstdio>
#include <vector>

constexpr int kBatch = 2;

// A strong first sample keeps every bin well away from zero.
__global__ void makeSignal(cufftComplex *x) {
  int i = threadIdx.x, n = blockDim.x, b = blockIdx.x;
  cufftComplex v = {float((i * 3 + b) % 7 + 1), float((i * i + 2 * b) % 5 + 1)};
  if (i == 0) v = {3.0f * n, -2.0f * n};
  x[b * n + i] = v;
}

void report(const char *label, const cufftComplex *device, int n) {
  std::vector<cufftComplex> x(kBatch * n);
  cudaMemcpy(x.data(), device, x.size() * sizeof x[0], cudaMemcpyDeviceToHost);
  for (int b = 0; b < kBatch; ++b) {
    const cufftComplex *v = &x[b * n];
    double re = 0, im = 0;
    for (int i = 0; i < n; ++i) {
      re += (i % 11 + 1) * v[i].x;
      im += (i % 13 + 1) * v[i].y;
    }
    printf("%s %d/%d: %.6g %.6g %.6g %.6g sums %.6g %.6g\n", label, n, b, v[1].x, v[1].y,
           v[n - 3].x, v[n - 3].y, re, im);
  }
}

int main() {
  for (int n : {8, 64, 60, 37}) {
    cufftComplex *signal, *spectrum;
    cudaMalloc(&signal, kBatch * n * sizeof(cufftComplex));
    cudaMalloc(&spectrum, kBatch * n * sizeof(cufftComplex));
    makeSignal<<<kBatch, n>>>(signal);
    cufftHandle plan;
    if (cufftPlan1d(&plan, n, CUFFT_C2C, kBatch) != CUFFT_SUCCESS) return 1;
    cufftExecC2C(plan, signal, spectrum, CUFFT_FORWARD);
    report("forward", spectrum, n);
    cufftExecC2C(plan, spectrum, spectrum, CUFFT_INVERSE);
    report("inverse", spectrum, n);
    cufftDestroy(plan);
    cudaFree(signal);
    cudaFree(spectrum);
  }
  return 0;
}
