// A blur along rows, of 17 filtered fetches a pixel, from an array and from pitched memory. The last
// measure has a fill write to that memory before each launch.
#include "../bench.h"

constexpr int kRadius = 8;

__global__ void blur(float *out, int width, cudaTextureObject_t picture) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int k = -kRadius; k <= kRadius; ++k)
    sum += tex2D<float>(picture, x + k + 0.75F, y + 0.5F);
  out[y * width + x] = sum;
}

int main() {
  const int width = bench::size(3072, 64), height = bench::size(1536, 32);
  std::vector<float> pixels = bench::uniforms(width * height);
  pixels[0] = 0;
  const size_t pitch = width * sizeof(float);
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  const auto measure = [&](const char *name, const cudaResourceDesc &resource, void *written = nullptr) {
    cudaTextureDesc sampling = {};
    sampling.filterMode = cudaFilterModeLinear;
    sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
    cudaTextureObject_t picture = 0;
    CHECK(cudaCreateTextureObject(&picture, &resource, &sampling, nullptr));
    bench::DeviceArray<float> out(pixels.size());
    bench::time("unit", name, 20, [&] {
      if (written)
        CHECK(cudaMemsetAsync(written, 0, sizeof(float)));
      blur<<<dim3(width / 16, height / 16), dim3(16, 16)>>>(out.data, width, picture);
    });
    const std::vector<float> blurred = out.download();
    bench::sample(blurred.size(), 5000, [&](size_t i) {
      const auto at = [&](int step) {
        return pixels[i - i % width + std::clamp(static_cast<int>(i % width) + step, 0, width - 1)];
      };
      double sum = 0;
      for (int k = -kRadius; k <= kRadius; ++k)
        sum += 0.75 * at(k) + 0.25 * at(k + 1);
      bench::require_near(blurred[i], sum, 1e-5);
    });
    CHECK(cudaDestroyTextureObject(picture));
  };

  cudaResourceDesc resource = {cudaResourceTypeArray};
  cudaArray_t &array = resource.res.array.array;
  CHECK(cudaMallocArray(&array, &format, width, height));
  CHECK(cudaMemcpy2DToArray(array, 0, 0, pixels.data(), pitch, pitch, height, cudaMemcpyHostToDevice));
  measure("texture_array", resource);
  CHECK(cudaFreeArray(array));

  const bench::DeviceArray<float> rows(pixels);
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D = {rows.data, format, size_t(width), size_t(height), pitch};
  measure("texture_pitched", resource);
  measure("texture_rewritten", resource, rows.data);
}
