// What the libraries choose their kernels by.
#pragma once

#include "base/opencl.h"

namespace cutocl::libraries {

struct DeviceFacts {
  explicit DeviceFacts(cl_device_id device);

  bool is_cpu = false, has_doubles = false;
  size_t most_items = 0;  // in a work-group
  cl_uint units = 0;
  cl_uint nvidia_generation = 0;  // the compute capability's first number; 0 for other makers
  cl_uint matrix_lanes = 0;       // that work an AMD or Intel matrix unit together; 0 without one
};

}  // namespace cutocl::libraries
