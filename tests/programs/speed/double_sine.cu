// On NVIDIA the runtime brings its own double sin and cos. Both keep to CUDA's bound of 2 ulp.
// also on: rusticl
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cmath>
#include <cstdio>
#include <vector>

__global__ void evaluate(const double *angles, double *results, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) {
    results[2 * i] = sin(angles[i]);
    results[2 * i + 1] = cos(angles[i]);
  }
}

bool is_close(double actual, long double expected) {
  if (std::isnan(expected) || expected == 0)
    return std::isnan(expected) ? std::isnan(actual)
                                : actual == 0 && std::signbit(actual) == std::signbit(expected);
  double size = std::fabs((double)expected);
  return std::fabs(actual - expected) <= 2 * (std::nextafter(size, 2.0) - size);
}

int main() {
  std::vector<double> angles = {0.0, 1e-310, 1e-200, 0x1p31 - 1, 0x1p31, 1e22, INFINITY, NAN};
  for (int i = 1; i < 20000; ++i)
    angles.push_back(i * 0.00061);
  for (double x = 1e-9; x < 1e11; x *= 1.002)
    angles.push_back(x);
  // Near multiples of pi / 2, almost all the bits of the angle cancel.
  for (long k = 1; k < 1000000; k += 1 + k / 1000)
    angles.push_back(k * 1.57079632679489661923L);
  for (size_t i = 0, positive = angles.size(); i < positive; ++i)
    angles.push_back(-angles[i]);

  const int count = angles.size();
  double *in, *out;
  cudaMalloc(&in, count * sizeof(double));
  cudaMalloc(&out, 2 * count * sizeof(double));
  cudaMemcpy(in, angles.data(), count * sizeof(double), cudaMemcpyHostToDevice);
  evaluate<<<(count + 127) / 128, 128>>>(in, out, count);
  std::vector<double> results(2 * count);
  cudaMemcpy(results.data(), out, 2 * count * sizeof(double), cudaMemcpyDeviceToHost);

  int sines = 0, cosines = 0;
  for (int i = 0; i < count; ++i) {
    sines += !is_close(results[2 * i], sinl(angles[i]));
    cosines += !is_close(results[2 * i + 1], cosl(angles[i]));
  }
  printf("beyond the bound: %d sines, %d cosines\n", sines, cosines);
}
