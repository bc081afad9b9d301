// Transforms a batch of complex signals, a complex image and a real image with cuFFT.
// Link: -lcufft
#include <cufft.h>

#include <complex>

#include "../bench.h"

/// Each signal has `height` rows of `width` points.
static void measure(const char *name, cufftType type, int height, int width, int batch) {
  const int parts = type == CUFFT_C2C ? 2 : 1, kept = parts == 2 ? width : width / 2 + 1;
  const std::vector<float> signal = bench::uniforms(size_t(batch) * height * width * parts);
  bench::DeviceArray<float> in(signal);
  bench::DeviceArray<cufftComplex> out(size_t(batch) * height * kept);
  int sizes[] = {height, width};
  const int rank = height == 1 ? 1 : 2;
  cufftHandle plan;
  bench::require(cufftPlanMany(&plan, rank, sizes + 2 - rank, nullptr, 1, 0, nullptr, 1, 0, type,
                               batch) == CUFFT_SUCCESS,
                 "cufftPlanMany");
  bench::time("library", name, 4, [&] {
    const cufftResult result =
        type == CUFFT_R2C ? cufftExecR2C(plan, in.data, out.data)
                          : cufftExecC2C(plan, (cufftComplex *)in.data, out.data, CUFFT_FORWARD);
    bench::require(result == CUFFT_SUCCESS, "the transform");
  });
  cufftDestroy(plan);

  // The last signal's bin a quarter of the way along each axis, whose factors are powers of -i.
  const std::complex<double> factors[] = {{1, 0}, {0, -1}, {-1, 0}, {0, 1}};
  std::complex<double> sum = 0;
  for (int i = 0; i < height * width; ++i) {
    const float *point = &signal[(size_t(batch - 1) * height * width + i) * parts];
    sum += std::complex<double>(point[0], parts == 2 ? point[1] : 0) * factors[(i / width + i) % 4];
  }
  const cufftComplex bin =
      out.download()[(size_t(batch - 1) * height + height / 4) * kept + width / 4];
  bench::require_near(std::abs(std::complex<double>(bin.x, bin.y) - sum) / std::abs(sum), 0, 1e-3);
}

int main() {
  measure("fft_batch", CUFFT_C2C, 1, 1024, bench::size(8192, 4));
  measure("fft_image", CUFFT_C2C, bench::size(2048, 32), bench::size(2048, 32), 1);
  measure("fft_real_image", CUFFT_R2C, bench::size(2048, 32), bench::size(2048, 32), 1);
}
