// What the passes know of the devices that a form of the code is for.
#pragma once

#include <array>
#include <string_view>

namespace cutocl::ir {

/// Each field after the first three names a way round a driver's fault. docs/warps.md has the
/// faults.
struct Target {
  std::string_view name;
  /// Is defined where this form is to be compiled, and never together with another target's. Empty
  /// for the form that all other compilers get.
  std::string_view macro;
  /// All threads of a block must reach each barrier and warp operation, as OpenCL says.
  bool needs_convergence = true;

  // Where flags stand although all threads agree; see analysis/uniformity/flattening.h.
  bool flatten_branches = false;
  bool flatten_switches = false;
  bool flatten_outer_loops = false;

  /// A barrier follows each loop with meetings that only some threads are meant to run. Without it
  /// LLVM merges the loop's exit with the next test of a flag, and PoCL 7 then crashes.
  bool barrier_after_loops = false;

  // Each turns on the pass of its name.
  bool allow_inlining = false;
  bool avoid_static_functions = false;
  bool keep_loaded_values = false;
  bool keep_threads_apart = false;
  bool limit_inlining = false;
  bool loosen_barriers = false;
  bool open_branches = false;
  bool pair_barriers = false;
  bool spare_unrolling = false;
};

inline constexpr Target kNvidia = {
    .name = "nvidia",
    .macro = "CUTOCL_NVIDIA",
    .needs_convergence = false,
    .allow_inlining = true,  // no fault is known, but it has not been run without
    .limit_inlining = true,
    .loosen_barriers = true,
};

/// PoCL defines the macro itself, so the file is right in a host that gives no options.
inline constexpr Target kPocl = {
    .name = "pocl",
    .macro = "POCL_DEVICE_ADDRESS_BITS",
    .flatten_branches = true,
    .flatten_switches = true,
    .flatten_outer_loops = true,
    .barrier_after_loops = true,
    .allow_inlining = true,
    .avoid_static_functions = true,
    .keep_loaded_values = true,
    .keep_threads_apart = true,
    .open_branches = true,
    .pair_barriers = true,
    .spare_unrolling = true,
};

/// Any OpenCL 1.2 compiler that does what the specification says.
inline constexpr Target kPortable = {.name = "portable"};

/// The targets of the one file that serves every device. The author's control flow comes first.
inline constexpr std::array kTargets = {kNvidia, kPocl, kPortable};

}  // namespace cutocl::ir
