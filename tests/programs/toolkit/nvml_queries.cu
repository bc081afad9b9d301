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
  char bus[NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE];
  nvmlDevice_t found = nullptr;
  unsigned core = 0, memory_clock = 1;
  cudaDeviceGetPCIBusId(bus, sizeof bus, 0);
  nvmlDeviceGetHandleByPciBusId(bus, &found);
  nvmlDeviceGetMaxClockInfo(found, NVML_CLOCK_SM, &core);
  printf("%d %d\n", found == device, (int)core == properties.clockRate / 1000);
  printf("%s\n", nvmlErrorString(nvmlDeviceGetClockInfo(found, NVML_CLOCK_MEM, &memory_clock)));
  printf("%s\n", nvmlErrorString(nvmlDeviceGetHandleByPciBusId("ffff:ff:1f.0", &none)));
  nvmlShutdown();
}
