// Mipmapped arrays: their levels, fetches by level and by gradient, views, and surfaces on a level.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: least
#include <cstdio>
#include <vector>

__global__ void by_level(float *out, cudaTextureObject_t texture) {
  out[threadIdx.x] = tex2DLod<float>(texture, 0.3f, 0.6f, threadIdx.x * 0.5f - 0.5f);
}
__global__ void by_gradient(float *out, cudaTextureObject_t texture) {
  const float step = (1 << threadIdx.x) / 32.0f;
  out[threadIdx.x] = tex2DGrad<float>(texture, 0.3f, 0.6f, {step, 0}, {0, 0});
}
__global__ void in_layers(float *out, cudaTextureObject_t texture) {
  out[threadIdx.x] = tex2DLayeredLod<float>(texture, 0.3f, 0.6f, threadIdx.x % 2, threadIdx.x / 2);
}
__global__ void in_depth(float *out, cudaTextureObject_t texture) {
  out[threadIdx.x] = tex3DLod<float>(texture, 0.3f, 0.6f, threadIdx.x % 2 * 0.9f, threadIdx.x / 2);
}
__global__ void overwrite(cudaSurfaceObject_t surface) { surf2Dwrite(-7.0f, surface, 4, 1); }

/// Each texel holds 1000 times its level, plus its index.
static cudaMipmappedArray_t make_mipmap(cudaExtent extent, unsigned flags) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMipmappedArray_t mipmap;
  cudaMallocMipmappedArray(&mipmap, &format, extent, 5, flags);
  for (unsigned level = 0; level < 5; ++level) {
    cudaMemcpy3DParms copy = {};
    cudaGetMipmappedArrayLevel(&copy.dstArray, mipmap, level);
    cudaArrayGetInfo(nullptr, &extent, nullptr, copy.dstArray);
    printf("%zux%zux%zu ", extent.width, extent.height, extent.depth);
    copy.extent = {extent.width, extent.height, extent.depth ? extent.depth : 1};
    std::vector<float> texels(extent.width * extent.height * copy.extent.depth);
    for (size_t i = 0; i < texels.size(); ++i) texels[i] = 1000 * level + i;
    copy.srcPtr = {texels.data(), extent.width * sizeof(float), extent.width, extent.height};
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
  }
  cudaArray_t beyond;
  printf("%s\n", cudaGetErrorName(cudaGetMipmappedArrayLevel(&beyond, mipmap, 5)));
  cudaGetLastError();
  return mipmap;
}

static void show(const char *what, void (*kernel)(float *, cudaTextureObject_t),
                 cudaMipmappedArray_t mipmap, cudaTextureDesc sampling,
                 const cudaResourceViewDesc *view = nullptr) {
  cudaResourceDesc resource = {cudaResourceTypeMipmappedArray};
  resource.res.mipmap.mipmap = mipmap;
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &sampling, view);
  float *device, out[10] = {};
  cudaMalloc(&device, sizeof out);
  kernel<<<1, 10>>>(device, texture);
  cudaMemcpy(out, device, sizeof out, cudaMemcpyDeviceToHost);
  printf("%s:", what);
  for (float value : out) printf(" %g", value);
  printf(", %s\n", cudaGetErrorName(cudaGetLastError()));
  cudaDestroyTextureObject(texture);
  cudaFree(device);
}

int main() {
  cudaTextureDesc nearest = {};
  nearest.normalizedCoords = 1;
  const cudaMipmappedArray_t flat = make_mipmap({16, 6, 0}, cudaArraySurfaceLoadStore);
  show("highest level 0", by_level, flat, nearest);
  nearest.maxMipmapLevelClamp = 20;
  show("nearest", by_level, flat, nearest);
  show("gradients", by_gradient, flat, nearest);

  cudaTextureDesc blended = nearest;
  blended.mipmapFilterMode = cudaFilterModeLinear;
  blended.disableTrilinearOptimization = 1;
  show("blended", by_level, flat, blended);
  blended.mipmapLevelBias = 0.25f;
  blended.minMipmapLevelClamp = 1;
  blended.maxMipmapLevelClamp = 2.5f;
  show("biased and clamped", by_level, flat, blended);

  cudaResourceViewDesc view = {cudaResViewFormatFloat1, 16, 6, 0, 1, 2};
  show("levels 1 and 2", by_level, flat, nearest, &view);

  cudaResourceDesc level = {cudaResourceTypeArray};
  cudaGetMipmappedArrayLevel(&level.res.array.array, flat, 1);
  cudaSurfaceObject_t surface;
  cudaCreateSurfaceObject(&surface, &level);
  overwrite<<<1, 1>>>(surface);
  float row[8];
  cudaMemcpy2DFromArray(row, sizeof row, level.res.array.array, 0, 1, sizeof row, 1, cudaMemcpyDeviceToHost);
  printf("written: %g %g %g\n", row[0], row[1], row[2]);
  cudaDestroySurfaceObject(surface);
  printf("%s\n", cudaGetErrorName(cudaFreeMipmappedArray(flat)));

  show("layers", in_layers, make_mipmap({16, 4, 2}, cudaArrayLayered), nearest);
  show("depth", in_depth, make_mipmap({4, 4, 16}, 0), nearest);
}
