// libcu++'s streams, events and devices, which reach the driver by opening its library.
// needs: cccl
// expected from: the definitions, worked out on the host
#include "reference.h"

#include <cuda/devices>
#include <cuda/stream>
#include <dlfcn.h>

__global__ void step(int *value, int digit) { *value = *value * 10 + digit; }

int main() {
  int *value = zeros<int>(1);
  const cuda::device_ref device = cuda::devices[0];
  const cuda::stream first(device), second(device);
  step<<<1, 1, 0, first.get()>>>(value, 1);
  second.wait(first.record_event());
  step<<<1, 1, 0, second.get()>>>(value, 2);
  second.sync();
  expect("streams", second.is_done() && first.device() == device && holds(value, {12}));
  expect("attribute", device.attribute(cuda::device_attributes::warp_size) == 32);
  expect("other libraries", !dlopen("no such library", RTLD_NOW) &&
                                dlsym(dlopen("libm.so.6", RTLD_NOW), "cbrt") != nullptr);
}
