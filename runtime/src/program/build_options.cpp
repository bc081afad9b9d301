// The one place where a device's features and faults become build options.
#include "program/build_options.h"

#include <algorithm>
#include <cstdlib>

namespace cutocl::runtime {
namespace {

bool is_offered(const Device &device, std::string_view option) {
  if (option == "-cl-fp32-correctly-rounded-divide-sqrt")
    return device.rounds_division;
  if (option.starts_with("-cl-intel-"))
    return device.quirks.confines_addresses_to_buffers;
  return !option.starts_with("-cl-nv-") || device.quirks.takes_ptx;
}

/// An edited or older source may have static functions that the driver gets wrong.
bool must_drop_static(const Device &device, const module::Description &module) {
  return device.quirks.crashes_on_static_functions ||
         (device.quirks.loses_local_arrays_in_static_functions &&
          std::ranges::any_of(module.kernels,
                              [](const auto &kernel) { return kernel.static_shared_bytes > 0; }));
}

std::vector<std::string> macros_of(const Device &device, Findings &findings) {
  std::vector<std::string> macros;
  if (device.quirks.repeats_loads) {
    if (!findings.passes(Probe::KeepsLoadedValues))
      fail(cudaErrorNotSupported,
           concat("'", device.name, "' cannot run a test kernel with barriers rightly, even with ",
                  "POCL_PREGION_VALUE_REMAT=0; use another version of PoCL"));
    macros.emplace_back("CUTOCL_LOADS_ARE_KEPT");
  }
  if (device.quirks.takes_ptx) {
    macros.emplace_back("CUTOCL_NVIDIA");
    macros.push_back(concat("CUTOCL_NVIDIA_ARCH=", device.compute_capability));
  }
  if (!device.rounds_division)
    macros.emplace_back("CUTOCL_ROUGH_DIVISION");
  if (device.quirks.has_real_traps)
    macros.emplace_back("CUTOCL_NVIDIA_TRAPS");
  if (device.quirks.numbers_its_buffers)
    macros.emplace_back("CUTOCL_NUMBERED_BUFFERS");
  if (device.quirks.clocks_by_timer)
    macros.push_back(concat("CUTOCL_CLOCK_KHZ=", device.clock_khz));
  if (device.quirks.clock_is_profiling_timer)
    macros.push_back(concat("CUTOCL_TICK_NS=", device.timer_nanoseconds));
  return macros;
}

}  // namespace

std::string options_for(const Device &device, Findings &findings, const module::Description &module,
                        const std::vector<std::string> &macros) {
  if (device.quirks.adds_barriers_to_loops)
    setenv("POCL_FORCE_PARALLEL_OUTER_LOOP", "0", /*overwrite=*/0);  // it has no build option
  // From OpenCL C 2.0 on, a pointer without an address space is generic, and converts to other
  // integers. Some drivers print their count of warnings among the program's own messages.
  std::string options = "-cl-std=CL1.2 -w";
  const std::vector<std::string> own = macros_of(device, findings);
  for (const std::string &macro : own)
    options += " -D" + macro;
  if (must_drop_static(device, module))
    options += " -Dstatic=";
  for (const std::string &option : module.build_options)
    if (is_offered(device, option))
      options += " " + option;
  for (const std::string &macro : macros)
    if (std::ranges::count(own, macro) == 0)
      options += " -D" + macro;
  return options;
}

}  // namespace cutocl::runtime
