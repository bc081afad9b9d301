// Finds the OpenCL devices, and chooses those that a program sees as CUDA devices.
#pragma once

#include <array>
#include <vector>

#include "base/multiples.h"
#include "base/opencl.h"
#include "device/quirks.h"

namespace cutocl::runtime {

inline constexpr unsigned kWarpSize = 32;
// CUDA's own limits, which hold even on a device that allows more.
inline constexpr size_t kMaxBlockSize = 1024;
inline constexpr std::array<size_t, 3> kMaxBlock = {1024, 1024, 64};
inline constexpr std::array<size_t, 3> kMaxGrid = {0x7fffffff, 65535, 65535};
inline constexpr size_t kDefaultSharedBytes = 48 << 10;
inline constexpr size_t kMaxSharedBytes = 227 << 10;

constexpr size_t in_whole_warps(size_t threads) { return round_up(threads, kWarpSize); }

struct Device {
  cl_device_id id = nullptr;
  cl_platform_id platform = nullptr;
  std::string name, platform_name, driver_version, extensions;
  Quirks quirks;
  cl_device_type type = 0;
  unsigned language = 0;  // the version of OpenCL C, as 12 for 1.2
  cl_device_svm_capabilities svm = 0;
  bool shares_host_memory = false;
  size_t global_bytes = 0;
  size_t largest_buffer = 0;   // that is promised; some drivers allow more
  unsigned compute_units = 0;  // each of which runs whole blocks, as a multiprocessor does
  unsigned clock_khz = 0;
  size_t timer_nanoseconds = 0;     // the period of the timer that times commands
  unsigned compute_capability = 0;  // NVIDIA's, as 90 for 9.0
  bool keeps_denormals = false, rounds_division = false;  // of floats
  std::vector<size_t> sub_group_sizes;
  size_t local_bytes = 0;  // for shared memory and the warps' scratch memory together
  // These three are capped at CUDA's limits.
  size_t shared_bytes = 0;
  size_t max_block_size = 0;
  std::array<size_t, 3> max_block = {};
  /// No kernel runs a larger block unless it was built to require that block.
  size_t max_unrequired_block_size = 0;

  bool is_usable() const { return language >= 12; }
  bool is_cpu() const { return type == CL_DEVICE_TYPE_CPU; }
  bool has_extension(std::string_view extension) const;
  bool has_fine_svm() const { return svm & CL_DEVICE_SVM_FINE_GRAIN_BUFFER; }

  /// A property that the device need not have, in which case it is zero.
  template <class T> T optional_info(cl_device_info which) const {
    T value = {};
    return clGetDeviceInfo(id, which, sizeof value, &value, nullptr) == CL_SUCCESS ? value : T{};
  }
};

Device describe(cl_device_id id);

/// The value of a setting that is `on` or `off`, and by default on for GPUs. Fails for any other.
bool is_on_for_gpus(const char *setting, const Device &device);

/// Fails, saying what to install, unless the device is usable.
void require_language(const Device &device);

/// Every device of every platform. Fails, saying what to install, if there is none.
std::vector<Device> find_all_devices();

/// The same, but it may leave out some that choose_devices would not choose. `needed_stack` is the
/// most that a block of any known kernel needs on a CPU.
std::vector<Device> find_devices(size_t needed_stack = 0);

ClContext make_context(const Device &device);

/// The indices of the devices that CUDA calls number from 0: those that CUTOCL_DEVICE selects, or
/// else those of the most promising kind, all from one platform.
std::vector<size_t> choose_devices(const std::vector<Device> &all);

}  // namespace cutocl::runtime
