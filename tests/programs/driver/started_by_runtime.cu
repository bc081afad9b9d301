// flags: -lcuda
// Counting the devices starts the driver for all threads, though it makes no context.
// expected from: CUDA's documented start of the driver by the runtime API
#include <thread>

#include "support.h"

int main() {
  int count;
  CUdevice device;
  CUcontext context;
  SHOW(cuDeviceGet(&device, 0));
  MUST(cudaGetDeviceCount(&count));
  SHOW(cuDeviceGet(&device, 0));
  std::thread([&] { SHOW(cuDeviceGetCount(&count)); }).join();
  SHOW(cuCtxGetCurrent(&context));
  printf("has a context: %d\n", context != nullptr);
}
