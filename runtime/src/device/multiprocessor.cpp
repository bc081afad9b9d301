// The figures are those that NVIDIA documents for each compute capability.
#include "device/multiprocessor.h"

#include <algorithm>

namespace cutocl::runtime {
namespace {

Multiprocessor of_capability(unsigned capability) {
  switch (capability) {
  case 50:
  case 60:
    return {2048, 32, 64 << 10};
  case 52:
  case 61:
  case 70:
    return {2048, 32, 96 << 10};
  case 75:
    return {1024, 16, 64 << 10};
  case 80:
    return {2048, 32, 164 << 10, 1024};
  case 86:
    return {1536, 16, 100 << 10, 1024};
  case 89:
  case 120:
    return {1536, 24, 100 << 10, 1024};
  case 90:
  case 100:
    return kMultiprocessorOfH100;
  default:  // the least of any
    return {1024, 16, 48 << 10, capability >= 80 ? 1024U : 0U};
  }
}

}  // namespace

size_t Multiprocessor::room_for(size_t block_threads, size_t block_bytes) const {
  constexpr size_t kUnit = 128;
  const size_t units = (block_bytes + reserved_bytes + kUnit - 1) / kUnit;
  return std::min({blocks, threads / in_whole_warps(block_threads),
                   shared_bytes / kUnit / std::max<size_t>(units, 1)});
}

Multiprocessor multiprocessor_of(const Device &device) {
  if (device.quirks.has_known_residency)
    return of_capability(device.compute_capability);
  return {kMultiprocessorOfH100.threads, kMultiprocessorOfH100.blocks, device.shared_bytes};
}

unsigned register_limit_for(size_t blocks, size_t block_threads) {
  // Each quarter has its own registers, and gives them to whole warps in steps of eight.
  constexpr size_t kQuarters = 4, kRegistersOfLane = 512, kStep = 8, kMost = 255;
  const size_t warps = blocks * in_whole_warps(block_threads) / kWarpSize;
  const size_t limit = kRegistersOfLane / ((warps + kQuarters - 1) / kQuarters) / kStep * kStep;
  return limit >= kMost ? 0 : limit;
}

}  // namespace cutocl::runtime
