// flags: -lcuda
// Each thread's stack of contexts, what ends with a context, and the runtime's primary context.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <thread>

#include "support.h"

CUcontext current() {
  CUcontext context;
  MUST(cuCtxGetCurrent(&context));
  return context;
}

bool is_gone(CUdeviceptr memory) {
  CUdeviceptr start;
  return cuMemGetAddressRange(&start, nullptr, memory) != CUDA_SUCCESS;
}

int main() {
  int count;
  CUdeviceptr memory, kept;
  SHOW(cuDeviceGetCount(&count));
  SHOW(cuInit(1));
  SHOW(cuInit(0));
  CUdevice device;
  SHOW(cuDeviceGet(&device, 99));
  SHOW(cuMemAlloc(&memory, 4));
  printf("none is current %d\n", current() == nullptr);

  const CUcontext first = start();
  MUST(cuMemAlloc(&kept, 8));
  MUST(cuMemsetD32(kept, 7, 2));
  const CUcontext second = start();
  MUST(cuMemAlloc(&memory, 64));
  CUcontext owner, popped;
  MUST(cuPointerGetAttribute(&owner, CU_POINTER_ATTRIBUTE_CONTEXT, kept));
  printf("second is current %d, first owns its memory %d\n", current() == second, owner == first);
  std::thread([&] {
    printf("another thread has none %d\n", current() == nullptr);
    MUST(cuCtxSetCurrent(first));
    print<int>("and reads", kept, 2);
  }).join();
  MUST(cuCtxPopCurrent(&popped));
  printf("popped second %d, first is current %d\n", popped == second, current() == first);
  MUST(cuCtxPushCurrent(second));
  MUST(cuCtxDestroy(second));
  printf("first is current again %d\n", current() == first);
  printf("second's memory is gone %d\n", is_gone(memory));
  print<int>("first's memory stays", kept, 2);
  SHOW(cuMemAlloc(&memory, 0));
  printf("the runtime has no error %d\n", cudaGetLastError() == cudaSuccess);
  MUST(cuCtxDestroy(first));
  SHOW(cuCtxSynchronize());
  SHOW(cuCtxPopCurrent(&popped));

  void *pointer;
  CUcontext primary;
  MUST(cudaMalloc(&pointer, 8));
  MUST(cuDevicePrimaryCtxRetain(&primary, 0));
  printf("the runtime made the primary one current %d\n", current() == primary);
  MUST(cuMemsetD32((CUdeviceptr)pointer, 9, 2));
  MUST(cuDevicePrimaryCtxRelease(0));
  print<int>("the runtime's memory stays", (CUdeviceptr)pointer, 2);

  MUST(cuDevicePrimaryCtxRetain(&primary, 0));
  MUST(cuMemAlloc(&memory, 8));
  MUST(cuDevicePrimaryCtxReset(0));
  MUST(cuDevicePrimaryCtxRetain(&primary, 0));
  MUST(cuCtxSetCurrent(primary));
  printf("a reset frees memory %d\n", is_gone(memory));

  int warp;
  MUST(cuDeviceGetAttribute(&warp, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 0));
  printf("warp %d\n", warp);
  const char *name;
  SHOW(cuGetErrorName((CUresult)998, &name));
}
