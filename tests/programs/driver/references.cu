// flags: -lcuda -lnvrtc
// Texture and surface references, which CUDA 13 cannot compile.
// expected from: the texels, as point samples, means of two neighbours and wrapped coordinates
#include "support.h"

const char *const kSource = R"(
texture<int2> pairs;
texture<float, 2> image;
surface<void, 2> canvas;

extern "C" __global__ void fetch(float *out) { out[threadIdx.x] = tex1Dfetch(pairs, threadIdx.x).y; }
extern "C" __global__ void sample(float *out, float step) {
  out[threadIdx.x] = tex2D(image, step * (threadIdx.x + 1), step);
}
extern "C" __global__ void paint() { surf2Dwrite(10.f * threadIdx.x, canvas, 4 * threadIdx.x, 0); }
)";

int main() {
  start();
  CUmodule module;
  CUdeviceptr data, out;
  MUST(cuModuleLoadData(&module, compile(kSource).c_str()));
  MUST(cuMemAlloc(&data, 64));
  MUST(cuMemAlloc(&out, 16));
  const auto run = [&](const char *name, float step) {
    CUfunction kernel;
    void *arguments[] = {&out, &step};
    MUST(cuModuleGetFunction(&kernel, module, name));
    MUST(cuLaunchKernel(kernel, 1, 1, 1, 4, 1, 1, 0, nullptr, arguments, nullptr));
  };

  CUtexref pairs, image;
  const int numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
  MUST(cuMemcpyHtoD(data, numbers, sizeof numbers));
  MUST(cuModuleGetTexRef(&pairs, module, "pairs"));
  MUST(cuTexRefSetAddress(nullptr, pairs, data, sizeof numbers));
  MUST(cuTexRefSetFormat(pairs, CU_AD_FORMAT_SIGNED_INT32, 2));
  run("fetch", 0);
  print<float>("linear", out, 4);

  const float texels[] = {1, 2, 4, 8, 16, 32, 64, 128};
  const CUDA_ARRAY_DESCRIPTOR rows = {4, 2, CU_AD_FORMAT_FLOAT, 1};
  MUST(cuMemcpyHtoD(data, texels, sizeof texels));
  MUST(cuModuleGetTexRef(&image, module, "image"));
  MUST(cuTexRefSetAddress2D(image, &rows, data, 16));
  run("sample", 1);
  print<float>("clamped", out, 4);
  MUST(cuTexRefSetFlags(image, CU_TRSF_NORMALIZED_COORDINATES));
  MUST(cuTexRefSetAddressMode(image, 0, CU_TR_ADDRESS_MODE_WRAP));
  MUST(cuTexRefSetFilterMode(image, CU_TR_FILTER_MODE_LINEAR));
  run("sample", 0.25f);
  print<float>("wrapped and filtered", out, 4);

  CUarray array, bound;
  CUsurfref canvas;
  const CUDA_ARRAY3D_DESCRIPTOR row = {4, 1, 0, CU_AD_FORMAT_FLOAT, 1, CUDA_ARRAY3D_SURFACE_LDST};
  MUST(cuArray3DCreate(&array, &row));
  MUST(cuModuleGetSurfRef(&canvas, module, "canvas"));
  MUST(cuSurfRefSetArray(canvas, array, 0));
  MUST(cuTexRefSetArray(image, array, CU_TRSA_OVERRIDE_FORMAT));
  MUST(cuTexRefGetArray(&bound, image));
  run("paint", 0);
  run("sample", 0.25f);
  print<float>("painted", out, 4);
  printf("bound to the array %d\n", bound == array);
  SHOW(cuTexRefGetAddress(&data, image));
  MUST(cuModuleUnload(module));
  SHOW(cuTexRefSetFlags(image, 0));
}
