// Builds the kernels that a device runs, each on first use and in the form that a launch needs.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <unordered_map>

#include "program/specialiser.h"

namespace cutocl::runtime {

/// What about a launch decides how its kernel is built.
struct LaunchForm {
  bool has_offsets = false;
  /// No warp spans two rows of the block. Intel's CPU runtime ends a sub-group with its row.
  bool has_warps_in_rows = true;
};

class Programs {
public:
  explicit Programs(const DeviceContext &context);

  /// Fails, naming the cause, if the device cannot build or run the kernel.
  KernelForm &get(const Kernel &kernel, LaunchForm launch, bool uses_svm);
  /// Loads what earlier runs left in the cache, so that the first launches are as quick as the
  /// rest. Returns whether some of those will be timed.
  bool preload(Modules &modules);
  void forget(const Module &module);

private:
  bool uses_sub_groups(const Module &module);
  std::string options_for(const Kernel &kernel, LaunchForm form);
  ClProgram program_for(const Module &module, const std::string &options);
  KernelForm &form_of(const Kernel &kernel, LaunchForm form);

  const DeviceContext &context_;
  Compiler compiler_;
  std::optional<std::string> device_options_;
  std::optional<std::string> sub_group_options_;
  std::map<std::pair<const Module *, std::string>, Build> builds_;  // by options
  std::unordered_map<const Kernel *, std::array<KernelForm, 4>> forms_;

public:
  Specialiser specialiser;
};

}  // namespace cutocl::runtime
