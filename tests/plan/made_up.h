// Records of devices as their drivers describe them, and a kernel to plan for.
#pragma once

#include <set>

#include "module/features.h"
#include "program/plan.h"

namespace made_up {

using namespace cutocl::runtime;
namespace module = cutocl::module;

/// Gives a GPU with these names the quirks that it would get, and usual limits.
inline Device finish(Device device) {
  device.extensions = concat(" ", device.extensions, " ");
  device.type = device.type ? device.type : CL_DEVICE_TYPE_GPU;
  device.language = device.language ? device.language : 12;
  device.quirks = quirks_of({device.platform_name, device.name, device.driver_version,
                             device.extensions, device.is_cpu()});
  device.clock_khz = 2'000'000;
  device.local_bytes = device.shared_bytes = 32 << 10;
  device.max_block_size = device.max_block_size ? device.max_block_size : kMaxBlockSize;
  device.max_block = kMaxBlock;
  if (!device.max_unrequired_block_size)
    device.max_unrequired_block_size = device.max_block_size;
  return device;
}

inline Device nvidia() {
  return finish({.name = "NVIDIA H100",
                 .platform_name = "NVIDIA CUDA",
                 .extensions = "cl_khr_fp64 cl_nv_create_buffer",
                 .compute_capability = 90,
                 .rounds_division = true});
}

inline Device rocm(size_t wavefront = 64) {
  return finish({.name = "gfx90a",
                 .platform_name = "AMD Accelerated Parallel Processing",
                 .driver_version = "3581.0 (HSA1.1,LC)",
                 .extensions = "cl_khr_fp64 cl_khr_subgroups",
                 .language = 20,
                 .rounds_division = true,
                 .sub_group_sizes = {wavefront},
                 .max_unrequired_block_size = 256});
}

inline Device rusticl_on_amd(const char *version = "26.1.6") {
  return finish({.name = "AMD Radeon RX 6800 (radeonsi, navi21, ACO)",
                 .platform_name = "rusticl",
                 .driver_version = version,
                 .extensions = "cl_khr_subgroup_ballot cl_khr_subgroup_shuffle",
                 .timer_nanoseconds = 10,
                 .sub_group_sizes = {64, 32}});
}

inline Device rusticl_on_cpu() {
  return finish({.name = "llvmpipe",
                 .platform_name = "rusticl",
                 .driver_version = "26.1.6",
                 .extensions = "cl_khr_subgroup_ballot cl_khr_subgroup_shuffle",
                 .type = CL_DEVICE_TYPE_CPU,
                 .sub_group_sizes = {8}});
}

inline Device intel(const char *name, size_t max_block_size, bool is_integrated,
                    std::string_view more = "") {
  return finish({.name = name,
                 .platform_name = "Intel(R) OpenCL Graphics",
                 .extensions = concat("cl_intel_subgroups cl_intel_required_subgroup_size ", more),
                 .shares_host_memory = is_integrated,
                 .sub_group_sizes = {8, 16, 32},
                 .max_block_size = max_block_size});
}
inline Device iris_xe() { return intel("Iris Xe", 512, true); }
inline Device arc() { return intel("Arc A770", 1024, false); }

inline Device mali() {
  return finish({.name = "Mali-G610",
                 .platform_name = "ARM Platform",
                 .extensions = "cl_khr_subgroup_ballot cl_khr_subgroup_shuffle",
                 .shares_host_memory = true});
}

inline Device clover() {
  return finish({.name = "Radeon RX 580", .platform_name = "Clover", .language = 11});
}

inline Device pocl(const char *version = "3.1+debian") {
  return finish({.name = "pthread",
                 .platform_name = "Portable Computing Language",
                 .driver_version = version,
                 .extensions = "cl_khr_fp64 cl_intel_subgroups cl_intel_required_subgroup_size",
                 .type = CL_DEVICE_TYPE_CPU,
                 .rounds_division = true,
                 .sub_group_sizes = {16, 32}});
}

struct Verdicts : Findings {
  bool passes(Probe probe) override {
    asked.insert(probe);
    return is_sound;
  }
  size_t stack_bytes() const override { return SIZE_MAX; }

  bool is_sound = true;
  std::set<Probe> asked;
};

/// Of one kernel with warp operations, all of whose forms need `common` too.
inline module::Description warp_module(const char *sub_groups = module::feature::kWarpsInSubGroups,
                                       const std::vector<std::string> &common = {}) {
  std::vector<module::Form> forms = {{"nvidia", {"CUTOCL_NVIDIA"}, {module::feature::kNvidiaPtx}},
                                     {"sub_groups", {"CUTOCL_SUB_GROUPS"}, {sub_groups}},
                                     {"portable"}};
  for (module::Form &form : forms)
    form.needs.insert(form.needs.end(), common.begin(), common.end());
  return {.name = "a.cu",
          .kernels = {{.name = "sum", .source_name = "sum", .symbol = "sum", .forms = forms}},
          .build_options = {"-cl-fp32-correctly-rounded-divide-sqrt", "-cl-nv-maxrregcount=64"},
          .source_checksum = module::checksum_of("")};
}

}  // namespace made_up
