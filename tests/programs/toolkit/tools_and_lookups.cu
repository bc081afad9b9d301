// NVTX does nothing, and the driver's calls are found by name.
// expected from: nvcc 13.0 on an NVIDIA GPU
// flags: -lcuda
#include <cstdio>
#include <cuda.h>
#include <nvtx3/nvToolsExtCuda.h>
#include <nvtx3/nvToolsExtCudaRt.h>
#include <nvtx3/nvtx3.hpp>

struct Ours {
  static constexpr const char *name = "ours";
};
struct Phase {
  static constexpr const char *name = "phase";
  static constexpr uint32_t id = 7;
};

static void annotate() {
  NVTX3_FUNC_RANGE();
  const auto &phase = nvtx3::named_category_in<Ours>::get<Phase>();
  nvtx3::scoped_range_in<Ours> range{nvtx3::event_attributes{"work", nvtx3::rgb{1, 2, 3}, nvtx3::payload{42}, phase}};
  nvtx3::mark("here");
  nvtx3::end_range(nvtx3::start_range("there"));
  nvtxNameCudaDeviceA(0, "first");
  nvtxNameCuDeviceA(0, "first");
  printf("%u %x\n", phase.get_id(), nvtx3::color(nvtx3::rgb{1, 2, 3}).get_value());
}

static void look_up() {
  void *function = nullptr;
  CUdriverProcAddressQueryResult found;
  CUresult result = cuGetProcAddress("cuNothing", &function, CUDA_VERSION, 0, &found);
  printf("%d %d %d\n", result, found, function == nullptr);
  cudaFree(nullptr);
  cudaGetDriverEntryPointByVersion("cuMemAlloc", &function, 12000, cudaEnableDefault);
  CUdeviceptr address = 0;
  result = reinterpret_cast<CUresult (*)(CUdeviceptr *, size_t)>(function)(&address, 64);
  printf("%d %s\n", result, cudaGetErrorName(cudaFree(reinterpret_cast<void *>(address))));
}

int main() {
  annotate();
  look_up();
}
