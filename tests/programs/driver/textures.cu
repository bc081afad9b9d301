// flags: -lcuda -lnvrtc
// A texture object of bytes, which the driver API reads as fractions unless it is told otherwise.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include "support.h"

const char *const kSource = R"(
extern "C" __global__ void sample(cudaTextureObject_t texture, float *out) {
  out[threadIdx.x] = tex1D<float>(texture, threadIdx.x * 0.5f);
}
)";

int main() {
  start();
  CUmodule module;
  CUdeviceptr out;
  MUST(cuModuleLoadData(&module, compile(kSource).c_str()));
  MUST(cuMemAlloc(&out, 32));
  const unsigned char texels[] = {0, 255, 51};
  const CUDA_ARRAY_DESCRIPTOR shape = {3, 0, CU_AD_FORMAT_UNSIGNED_INT8, 1};
  CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_ARRAY};
  const CUDA_TEXTURE_DESC sampling = {{CU_TR_ADDRESS_MODE_CLAMP}, CU_TR_FILTER_MODE_LINEAR};
  CUtexObject texture;
  CUfunction sample;
  MUST(cuArrayCreate(&resource.res.array.hArray, &shape));
  MUST(cuMemcpyHtoA(resource.res.array.hArray, 0, texels, 3));
  MUST(cuTexObjectCreate(&texture, &resource, &sampling, nullptr));
  MUST(cuModuleGetFunction(&sample, module, "sample"));
  void *arguments[] = {&texture, &out};
  MUST(cuLaunchKernel(sample, 1, 1, 1, 7, 1, 1, 0, nullptr, arguments, nullptr));
  print<float>("texture", out, 7);
  SHOW(cuTexObjectDestroy(texture));
}
