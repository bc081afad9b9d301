// Builds the kernels that a device runs, each on first use and in the form that a launch needs.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <unordered_map>

#include "core/module.h"
#include "core/opencl.h"
#include "core/program_cache.h"

namespace cutocl::runtime {

class Context;

struct BuiltKernel {
  ClKernel handle;
  /// The bytes last given to each argument, so that a launch sets only those that changed.
  std::vector<std::string> arguments;
  std::uint64_t block_epoch = 0;
};

/// What about a launch decides how its kernel is built.
struct LaunchForm {
  bool has_offsets = false;
  /// No warp spans two rows of the block. Intel's CPU runtime ends a sub-group with its row.
  bool has_warps_in_rows = true;
};

class Programs {
public:
  explicit Programs(const Context &context);

  /// Fails, naming the cause, if the device cannot build or run the kernel.
  BuiltKernel &get(const Kernel &kernel, LaunchForm form);
  /// Loads what earlier runs left in the cache, so that the first launches are as quick as the
  /// rest.
  void preload();
  void forget(const Module &module);

private:
  /// A program, or why it could not be built.
  struct Build {
    ClProgram program;
    std::string failure;
  };

  std::string options_for(const Kernel &kernel, LaunchForm form);
  ClProgram load(const ProgramCache::Key &key) const;
  Build build(const Module &module, const std::string &options) const;

  const Context &context_;
  ProgramCache cache_;
  std::optional<std::string> device_options_;
  std::optional<std::string> sub_group_options_;
  std::map<std::pair<const Module *, std::string>, Build> builds_;  // by options
  std::unordered_map<const Kernel *, std::array<BuiltKernel, 4>> kernels_;
};

}  // namespace cutocl::runtime
