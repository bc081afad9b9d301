// Picks the transfers of whole words within the device's own memory.
#include "launch/small_transfers.h"

#include "program/own_kernels.h"

namespace cutocl::runtime {
namespace {

constexpr size_t kLargestSmallTransfer = 256 << 10;
constexpr unsigned kTransferBlock = 256;
/// Fewer would not repay loading the kernels.
constexpr size_t kTransfersBeforeKernels = 64;

}  // namespace

bool SmallTransfers::is_small(const Stream &stream, const cudaExtent &extent) const {
  const Chains &chains = launcher_.chains;
  return chains.builder.joins_modules() && chains.is_in_burst(stream) && extent.height == 1 &&
         extent.depth == 1 && extent.width > 0 && extent.width <= kLargestSmallTransfer &&
         extent.width % sizeof(cl_uint) == 0;
}

bool SmallTransfers::is_plain(const char *start) const {
  const Allocation *allocation = memory_.find(start);
  return allocation && allocation->kind == MemoryKind::Device && allocation->owner == &heap_ &&
         !allocation->shared && !allocation->images &&
         reinterpret_cast<std::uintptr_t>(start) % sizeof(cl_uint) == 0;
}

bool SmallTransfers::launch(Stream &stream, std::string_view kernel, char *to, void *second,
                            size_t bytes) {
  if (++seen_ < kTransfersBeforeKernels && !launcher_.chains.builder.is_eager())
    return false;
  auto count = static_cast<cl_uint>(bytes / sizeof(cl_uint));
  const std::array<void *, 3> arguments = {static_cast<void *>(&to), second, &count};
  launcher_.enqueue(stream, modules_.own().kernel(kernel),
                    {{(count + kTransferBlock - 1) / kTransferBlock, 1, 1}, {kTransferBlock, 1, 1}},
                    arguments.data());
  return true;
}

bool SmallTransfers::launch(Stream &stream, const Copy &copy) {
  char *to = copy.to.start, *from = copy.from.start;
  const size_t bytes = copy.extent.width;
  return is_small(stream, copy.extent) && is_plain(to) && is_plain(from) &&
         (to + bytes <= from || from + bytes <= to) &&
         launch(stream, kCopyKernel, to, static_cast<void *>(&from), bytes);
}

bool SmallTransfers::launch(Stream &stream, const Fill &fill) {
  cl_uint word = 0;
  for (size_t at = 0; at < sizeof word; at += fill.value_size)
    std::memcpy(reinterpret_cast<char *>(&word) + at, &fill.value, fill.value_size);
  return is_small(stream, fill.extent) && is_plain(fill.to.start) &&
         launch(stream, kFillKernel, fill.to.start, &word, fill.extent.width);
}

}  // namespace cutocl::runtime
