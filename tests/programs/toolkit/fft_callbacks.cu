// flags: -rdc=true -lcufft_static -lculibos
// needs: library cufft
// also on: least
// cuFFT's load and store callbacks, on a batch of real transforms whose input is bytes.
// expected from: the definition of the transform, worked out on the host
#include <cufftXt.h>

#include <complex>
#include <cstdio>

constexpr int kPoints = 8, kHalf = kPoints / 2 + 1, kBatch = 3;

__device__ cufftReal widen(void *data, size_t index, void *info, void *) {
  return ((signed char *)data)[index] * ((float *)info)[index % kPoints];
}
__device__ void transpose(void *data, size_t index, cufftComplex value, void *, void *) {
  ((cufftComplex *)data)[index % kHalf * kBatch + index / kHalf] = value;
}
__device__ cufftCallbackLoadR load_callback = widen;
__device__ cufftCallbackStoreC store_callback = transpose;

int main() {
  signed char *in;
  float *window;
  cufftComplex *out;
  cudaMallocManaged(&in, kPoints * kBatch);
  cudaMallocManaged(&window, kPoints * sizeof *window);
  cudaMallocManaged(&out, kHalf * kBatch * sizeof *out);
  for (int i = 0; i < kPoints * kBatch; ++i) in[i] = i * i % 17 - 8, window[i % kPoints] = 1 + i % kPoints * 0.5f;

  void *load, *store;
  cudaMemcpyFromSymbol(&load, load_callback, sizeof load);
  cudaMemcpyFromSymbol(&store, store_callback, sizeof store);
  cufftHandle plan;
  cufftPlan1d(&plan, kPoints, CUFFT_R2C, kBatch);
  printf("set: %d", cufftXtSetCallback(plan, &load, CUFFT_CB_LD_REAL, (void **)&window));
  printf(" %d\n", cufftXtSetCallback(plan, &store, CUFFT_CB_ST_COMPLEX, nullptr));
  for (const bool is_transposed : {true, false}) {
    const cufftResult result = cufftExecR2C(plan, (cufftReal *)in, out);
    cudaDeviceSynchronize();
    int wrong = 0;
    for (int signal = 0; signal < kBatch; ++signal)
      for (int k = 0; k < kHalf; ++k) {
        std::complex<double> sum;
        for (int i = 0; i < kPoints; ++i)
          sum += std::polar(1.0, -2 * M_PI * i * k / kPoints) * double(in[signal * kPoints + i] * window[i]);
        const cufftComplex got = out[is_transposed ? k * kBatch + signal : signal * kHalf + k];
        wrong += !(std::abs(sum - std::complex<double>(got.x, got.y)) < 1e-3);
      }
    printf("result %d, %d wrong\n", result, wrong);
    cufftXtClearCallback(plan, CUFFT_CB_ST_COMPLEX);
  }
  cufftDestroy(plan);
}
