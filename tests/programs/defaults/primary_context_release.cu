// flags: -lcuda
// expected from: CUDA's documentation of cuDevicePrimaryCtxRelease
// The last release of a primary context frees its memory. The runtime API holds one retention.
#include <cstdio>
#include <cuda.h>
#include <thread>

static void retain() {
  CUcontext context;
  cuDevicePrimaryCtxRetain(&context, 0);
  cuCtxSetCurrent(context);
}

static void allocate_and_release(const char *name) {
  CUdeviceptr memory, start;
  retain();
  cuMemAlloc(&memory, 64);
  cuDevicePrimaryCtxRelease(0);
  retain();
  std::printf("%s: %s\n", name, cuMemGetAddressRange(&start, nullptr, memory) == CUDA_SUCCESS ? "kept" : "freed");
  cuDevicePrimaryCtxRelease(0);
}

int main() {
  cuInit(0);
  allocate_and_release("alone");
  retain();
  allocate_and_release("retained twice");
  cuDevicePrimaryCtxRelease(0);
  std::thread([] { cudaFree(nullptr); }).join();
  allocate_and_release("beside the runtime");
}
