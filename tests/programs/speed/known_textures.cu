// Textures whose modes are built into the kernel, and which may be read through images. They come
// as parameters, in a struct and through memory, change places, and have their arrays rewritten.
// expected from: CUDA's rules for sampling, worked out on the host.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

constexpr int kWidth = 12, kHeight = 5, kPoints = 96;

__host__ __device__ float x_of(int point) { return point * 0.375F - 11.125F; }
__host__ __device__ float y_of(int point) { return point % 9 - 1.5F; }

struct Picture {
  cudaTextureObject_t texture;
  float *out;
  __device__ void read(int point) { out[point] = tex2D<float>(texture, x_of(point), y_of(point)); }
};

__global__ void sample(float *out, cudaTextureObject_t first, cudaTextureObject_t second,
                       Picture picture, const cudaTextureObject_t *stored, bool swaps) {
  const int point = threadIdx.x;
  cudaTextureObject_t chosen = first;
  if (swaps && point % 2 == 1)
    chosen = second;
  out[point] = tex2D<float>(chosen, x_of(point), y_of(point));
  out[kPoints + point] = tex2D<float>(second, x_of(point), y_of(point));
  out[2 * kPoints + point] = tex2D<float>(*stored, x_of(point), y_of(point));
  picture.read(point);
}

struct Texture {
  Texture(cudaArray_t array, cudaTextureAddressMode mode, bool is_filtered) : mode(mode), is_filtered(is_filtered) {
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    cudaTextureDesc sampling = {};
    sampling.addressMode[0] = sampling.addressMode[1] = mode;
    sampling.filterMode = is_filtered ? cudaFilterModeLinear : cudaFilterModePoint;
    cudaCreateTextureObject(&object, &resource, &sampling, nullptr);
  }

  float at(const std::vector<float> &texels, int point) const {
    const auto texel = [&](float x) {
      const int column = std::floor(x), row = std::floor(y_of(point));
      const int near_column = std::clamp(column, 0, kWidth - 1), near_row = std::clamp(row, 0, kHeight - 1);
      const bool is_outside = near_column != column || near_row != row;
      return is_outside && mode == cudaAddressModeBorder ? 0 : texels[near_row * kWidth + near_column];
    };
    const float x = x_of(point) - 0.5F, weight = x - std::floor(x);
    return is_filtered ? (1 - weight) * texel(x) + weight * texel(x + 1) : texel(x_of(point));
  }

  cudaTextureObject_t object = 0;
  cudaTextureAddressMode mode;
  bool is_filtered;
};

int main() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  cudaMallocArray(&array, &format, kWidth, kHeight);
  const Texture textures[] = {{array, cudaAddressModeClamp, false},
                              {array, cudaAddressModeBorder, false},
                              {array, cudaAddressModeClamp, true}};
  float *out;
  cudaTextureObject_t *stored;
  cudaMalloc(&out, 4 * kPoints * sizeof(float));
  cudaMalloc(&stored, sizeof *stored);
  cudaMemcpy(stored, &textures[1].object, sizeof *stored, cudaMemcpyHostToDevice);
  cudaStream_t streams[2];
  for (cudaStream_t &stream : streams)
    cudaStreamCreate(&stream);

  std::vector<float> texels(kWidth * kHeight), found(4 * kPoints);
  for (int round = 0; round < 6; ++round) {
    // After the first round only one row changes, and now and then none.
    const int first_row = round == 0 ? 0 : round % kHeight, rows = round == 0 ? kHeight : round % 3 != 0;
    for (int i = first_row * kWidth; i < (first_row + rows) * kWidth; ++i)
      texels[i] = i * 7 % 23 + 100 * round;
    const size_t pitch = kWidth * sizeof(float);
    cudaMemcpy2DToArray(array, 0, first_row, &texels[first_row * kWidth], pitch, pitch, rows, cudaMemcpyHostToDevice);
    const Texture &first = textures[round / 4], &second = textures[2], &third = textures[1 - round / 4];
    const bool swaps = round % 2 == 1;
    sample<<<1, kPoints, 0, streams[round / 2 % 2]>>>(out, first.object, second.object,
                                                    {third.object, out + 3 * kPoints}, stored, swaps);
    cudaMemcpy(found.data(), out, found.size() * sizeof(float), cudaMemcpyDeviceToHost);
    int right = 0;
    for (int point = 0; point < kPoints; ++point) {
      const Texture *read[] = {swaps && point % 2 == 1 ? &second : &first, &second, &textures[1], &third};
      for (int i = 0; i < 4; ++i)
        right += found[i * kPoints + point] == read[i]->at(texels, point);
    }
    std::printf("round %d: %d of %d right\n", round, right, 4 * kPoints);
  }
  std::printf("%s\n", cudaGetErrorName(cudaGetLastError()));
}
