// Each argument starts where the widest load of it may.
#include "program/pack.h"

#include <bit>

#include "base/multiples.h"

namespace cutocl::runtime {
namespace {

constexpr size_t kWidestLoad = 16;

size_t bytes_in_pack(const module::Kernel &kernel, const module::Argument &argument) {
  return argument.kind == module::ArgumentKind::Value ? kernel.parameters[argument.parameter].size
                                                      : sizeof(std::uint64_t);
}

}  // namespace

std::vector<size_t> layout_from(size_t start, const module::Kernel &kernel) {
  std::vector<size_t> starts;
  size_t end = start;
  for (const module::Argument &argument : kernel.arguments) {
    const size_t size = bytes_in_pack(kernel, argument);
    // No type is aligned to more than the lowest bit of its size.
    const size_t alignment = size_t{1} << std::countr_zero(size | kWidestLoad);
    end = starts.emplace_back(round_up(end, alignment)) + size;
  }
  starts.push_back(round_up(end, sizeof(std::uint64_t)));
  return starts;
}

std::vector<size_t> pack_layout(const module::Kernel &kernel) {
  std::vector<size_t> starts = layout_from(sizeof(std::uint64_t), kernel);
  starts.back() = round_up(starts.back(), kWidestLoad);
  return starts;
}

bool is_worth_packing(const module::Kernel &kernel, size_t buffers, bool has_offsets) {
  // In the time that the driver spends on a value.
  constexpr size_t kCostOfBuffer = 5, kLeastSaving = 12;
  constexpr size_t kMostBytes = 3072;
  size_t saving = kCostOfBuffer * buffers, bytes = 0;
  for (const module::Argument &argument : kernel.arguments) {
    if (goes_in_pack(argument))
      saving += has_offsets && argument.kind == module::ArgumentKind::Pointer ? 2 : 1;
    bytes += round_up(bytes_in_pack(kernel, argument), kWidestLoad);
  }
  return saving >= kLeastSaving && bytes <= kMostBytes;
}

}  // namespace cutocl::runtime
