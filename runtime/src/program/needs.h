// Whether a launch on a device has what a form needs. Each word of module/features.h gets its
// answer here.
#pragma once

#include <optional>

#include "program/limits.h"
#include "program/probes.h"

namespace cutocl::runtime {

struct Circumstances {
  const Device &device;
  Findings &findings;
  const Shape &shape;
  bool has_addresses;
};

/// Why a form does not fit, and the error if it is the last.
struct Lack {
  std::string text;
  cudaError_t code = cudaErrorNoKernelImageForDevice;
};

std::optional<Lack> first_lack(const module::Form &form, const Circumstances &given);

/// How many work-items of a looped form can share each warp and shuffle among themselves; else 0.
unsigned lanes_for_looped_warps(const Circumstances &given);

}  // namespace cutocl::runtime
