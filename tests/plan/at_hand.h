// The device on which a test runs kernels.
#pragma once

#include "device/device.h"

namespace cutocl::runtime {

inline Device device_at_hand() {
  const std::vector<Device> all = find_devices();
  return all[choose_devices(all).front()];
}

}  // namespace cutocl::runtime
