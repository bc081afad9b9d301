// A filtered texture over pitched memory, large enough for an image, shows each way of writing to
// that memory. It is sampled twice after each, so that the image is up to date before the next.
// flags: -rdc=true -lcublas
// expected from: arithmetic; all texels are equal, and each write gives them the number printed.
#include <cublas_v2.h>

#include <algorithm>
#include <cstdio>
#include <vector>

constexpr int kWidth = 1024, kHeight = 512, kTexels = kWidth * kHeight, kBlock = 256;

__global__ void sample(float *out, cudaTextureObject_t picture) {
  const int i = blockIdx.x * kBlock + threadIdx.x;
  out[i] = tex2D<float>(picture, 2 * (i % (kWidth / 2)) + 1.0F, i / (kWidth / 2) + 0.5F);
}

__global__ void set(float *texels, float value) { texels[blockIdx.x * kBlock + threadIdx.x] = value; }
__global__ void set_stored(float *const *stored, float value) {
  (*stored)[blockIdx.x * kBlock + threadIdx.x] = value;
}
__global__ void set_by_child(float *texels, float value) { set<<<kTexels / kBlock, kBlock>>>(texels, value); }

int main() {
  float *texels, *spare, *out, **stored;
  cudaMalloc(&texels, kTexels * sizeof(float));
  cudaMalloc(&spare, kTexels * sizeof(float));
  cudaMalloc(&out, kTexels / 2 * sizeof(float));
  cudaMalloc(&stored, sizeof *stored);
  cudaMemcpy(stored, &texels, sizeof texels, cudaMemcpyHostToDevice);
  cudaResourceDesc resource = {cudaResourceTypePitch2D};
  resource.res.pitch2D = {texels, cudaCreateChannelDesc<float>(), kWidth, kHeight, kWidth * sizeof(float)};
  cudaTextureDesc sampling = {};
  sampling.filterMode = cudaFilterModeLinear;
  sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
  cudaTextureObject_t picture = 0;
  cudaCreateTextureObject(&picture, &resource, &sampling, nullptr);

  const auto show = [&](const char *way) {
    std::vector<float> found(kTexels / 2);
    for (int i = 0; i < 2; ++i)
      sample<<<kTexels / 2 / kBlock, kBlock>>>(out, picture);
    cudaMemcpy(found.data(), out, found.size() * sizeof(float), cudaMemcpyDeviceToHost);
    const auto [least, most] = std::minmax_element(found.begin(), found.end());
    std::printf("%s: %g to %g\n", way, *least, *most);
  };

  cudaMemcpy(texels, std::vector<float>(kTexels, 1).data(), kTexels * sizeof(float), cudaMemcpyHostToDevice);
  show("copy");
  cudaMemset(texels, 0, kTexels * sizeof(float));
  show("fill");
  for (const float value : {2.0F, 3.0F}) {
    set<<<kTexels / kBlock, kBlock>>>(texels, value);
    show("kernel");
  }
  set<<<kTexels / kBlock, kBlock>>>(spare, 4);
  show("kernel elsewhere");
  cudaMemcpyAsync(texels, spare, kTexels * sizeof(float), cudaMemcpyDeviceToDevice);
  show("copy on the device");
  set_stored<<<kTexels / kBlock, kBlock>>>(stored, 5);
  show("stored pointer");
  set_by_child<<<1, 1>>>(texels, 6);
  show("child");
  cudaStream_t other;
  cudaStreamCreate(&other);
  set<<<kTexels / kBlock, kBlock, 0, other>>>(texels, 7);
  show("other stream");
  cublasHandle_t library;
  cublasCreate(&library);
  cublasScopy(library, kTexels, spare, 1, texels, 1);
  show("library");
  cublasDestroy(library);
  std::printf("%s\n", cudaGetErrorName(cudaGetLastError()));
}
