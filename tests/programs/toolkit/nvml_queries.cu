// NVML describes the device as the runtime does.
// expected from: NVML's documentation
// flags: -lnvidia-ml
#include <cstdio>
#include <cstring>
#include <nvml.h>

int main() {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  nvmlDevice_t device, none;
  nvmlMemory_t memory;
  char name[NVML_DEVICE_NAME_BUFFER_SIZE];
  int major = 0, minor = 0;
  printf("%s\n", nvmlErrorString(nvmlInit()));
  nvmlDeviceGetHandleByIndex(0, &device);
  nvmlDeviceGetName(device, name, sizeof name);
  nvmlDeviceGetCudaComputeCapability(device, &major, &minor);
  nvmlDeviceGetMemoryInfo(device, &memory);
  printf("%d %d %d\n", std::strncmp(name, properties.name, sizeof name - 1) == 0, major == properties.major, memory.free > 0 && memory.free <= memory.total);
  printf("%s\n", nvmlErrorString(nvmlDeviceGetHandleByIndex(99, &none)));
  printf("%s\n", nvmlErrorString(nvmlDeviceGetName(device, name, 2)));
  nvmlShutdown();
}
