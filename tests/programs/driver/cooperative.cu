// flags: -lcuda -lnvrtc
// Both of the driver's cooperative launches, and the limit on their grid.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include "support.h"

// NVRTC needs no header for a barrier of the program's own.
const char *const kSource = R"(
extern "C" __global__ void count_all(unsigned *counts) {
  atomicAdd(counts, 1);
  while (atomicAdd(counts, 0) < gridDim.x) {
  }
  atomicAdd(counts + 1, 1);
}
)";

int main() {
  start();
  CUmodule module;
  CUfunction function;
  CUdeviceptr counts;
  MUST(cuModuleLoadData(&module, compile(kSource).c_str()));
  MUST(cuModuleGetFunction(&function, module, "count_all"));
  MUST(cuMemAlloc(&counts, 8));
  void *arguments[] = {&counts};
  int is_supported = 0;
  MUST(cuDeviceGetAttribute(&is_supported, CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH, 0));
  printf("supported: %d\n", is_supported);

  MUST(cuMemsetD32(counts, 0, 2));
  SHOW(cuLaunchCooperativeKernel(function, 40, 1, 1, 1, 1, 1, 0, nullptr, arguments));
  print<unsigned>("counts", counts, 2);
  SHOW(cuLaunchCooperativeKernel(function, 1 << 20, 1, 1, 1, 1, 1, 0, nullptr, arguments));

  CUlaunchAttribute attribute = {CU_LAUNCH_ATTRIBUTE_COOPERATIVE};
  attribute.value.cooperative = 1;
  CUlaunchConfig config = {25, 1, 1, 1, 1, 1, 0, nullptr, &attribute, 1};
  MUST(cuMemsetD32(counts, 0, 2));
  SHOW(cuLaunchKernelEx(&config, function, arguments, nullptr));
  print<unsigned>("counts", counts, 2);
  config.gridDimX = 1 << 20;
  SHOW(cuLaunchKernelEx(&config, function, arguments, nullptr));
}
