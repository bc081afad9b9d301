// Reports the failed asserts and traps that kernels leave in their modules' fault records.
#pragma once

#include <vector>

#include "core/opencl.h"

namespace cutocl::runtime {

class Context;

class Faults {
public:
  /// Notes that a kernel that can write to this record has been queued.
  void watch(const ClBuffer &record);
  /// If a watched record holds a fault, prints it as CUDA does, ruins the context, and fails.
  void check(Context &context);

private:
  std::vector<ClBuffer> watched_;
};

}  // namespace cutocl::runtime
