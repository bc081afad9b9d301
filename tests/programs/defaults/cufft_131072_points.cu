// flags: -lcufft
// expected from: nvcc 13.0 on an NVIDIA GPU
// A transform of 2^17 points, which VkFFT does in one huge group on a device with 1 MiB of local memory.
#include <cmath>
#include <cstdio>
#include <cufft.h>
#include <vector>

int main() {
  const int n = 1 << 17;
  std::vector<cufftComplex> signal(n, cufftComplex{0, 0});
  signal[1].x = 1;
  cufftComplex *data;
  cudaMalloc(&data, n * sizeof *data);
  cudaMemcpy(data, signal.data(), n * sizeof *data, cudaMemcpyHostToDevice);
  cufftHandle plan;
  const int planned = cufftPlan1d(&plan, n, CUFFT_C2C, 1);
  const int done = cufftExecC2C(plan, data, data, CUFFT_FORWARD);
  cudaMemcpy(signal.data(), data, n * sizeof *data, cudaMemcpyDeviceToHost);
  int right = 0;
  for (int k = 0; k < n; ++k) {
    const double angle = -2 * std::acos(-1.0) * k / n;
    right += std::hypot(signal[k].x - std::cos(angle), signal[k].y - std::sin(angle)) < 1e-4;
  }
  std::printf("plan %d, transform %d, %d points right\n", planned, done, right);
  cufftDestroy(plan);
}
