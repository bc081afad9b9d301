// The runtime has its own exp for PoCL, which must keep to CUDA's 2 ulp over the whole range.
// expected from: the host's exp in double precision
#include <cmath>
#include <cstdio>
#include <cstring>

__global__ void exponentials(const float *x, float *y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = expf(x[i]);
}

int main() {
  const int count = 1 << 20;
  float *x, *y;
  cudaMallocManaged(&x, count * sizeof *x);
  cudaMallocManaged(&y, count * sizeof *y);
  for (unsigned i = 0; i < count; i += 2) {
    const unsigned bits = i << 12;  // with both infinities, zeros and NaN
    std::memcpy(&x[i], &bits, sizeof bits);
    x[i + 1] = -105 + 195.0 * i / count;
  }
  exponentials<<<count / 256, 256>>>(x, y);
  cudaDeviceSynchronize();
  int wrong = 0;
  for (int i = 0; i < count; ++i) {
    const double exact = std::exp(double{x[i]});
    const float rounded = exact, step = std::nextafter(rounded, INFINITY) - rounded;
    // Some devices flush subnormal results.
    wrong += !(std::isnan(exact) ? std::isnan(y[i])
                                 : y[i] == rounded || std::fabs(y[i] - exact) <= 2 * step ||
                                       (y[i] == 0 && !std::isnormal(rounded) && rounded < 1));
  }
  printf("%d wrong\n", wrong);
}
