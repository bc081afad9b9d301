#include "program/call_stack.h"

#include <algorithm>

#include "device/multiprocessor.h"

namespace cutocl::runtime {
namespace {

/// A GPU sets private memory aside for all the threads that it could run. AMD's can address
/// 128 KiB for each, and NVIDIA's 512 KiB.
size_t most_stack_bytes(const Device &device) {
  constexpr size_t kOnCpu = 1 << 20, kOnNvidia = 448 << 10, kOnOthers = 112 << 10;
  if (device.is_cpu())
    return kOnCpu;
  return std::min(device.quirks.takes_ptx ? kOnNvidia : kOnOthers,
                  device.global_bytes / 2 /
                      (size_t{device.compute_units} * kMultiprocessorOfH100.threads));
}

}  // namespace

unsigned stack_scale(const module::Kernel &kernel, const Device &device, size_t limit) {
  if (kernel.stack_bytes == 0)
    return 1;
  // A frame may be larger than nvcc's, which is laid out after optimisation.
  constexpr size_t kMostSpare = 8 << 10;
  const size_t wanted = limit + std::min(3 * limit, kMostSpare);
  return std::max<size_t>(1, std::min((wanted + module::kStackUnit - 1) / module::kStackUnit,
                                      most_stack_bytes(device) / kernel.stack_bytes));
}

}  // namespace cutocl::runtime
