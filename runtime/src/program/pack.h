// Puts many of a kernel's arguments into one. NVIDIA's driver spends time on each argument of a
// launch, whatever its size, and several times as much on a buffer.
#pragma once

#include <vector>

#include "module/description.h"

namespace cutocl::runtime {

/// Where each of the kernel's arguments starts if they follow each other from `start` on, and
/// lastly where they end. All but values take a word of 8 bytes.
std::vector<size_t> layout_from(size_t start, const module::Kernel &kernel);

/// A variant's pack opens with a zero word, which stands for every pointer's offset.
std::vector<size_t> pack_layout(const module::Kernel &kernel);

/// The others stay arguments of their own.
inline bool goes_in_pack(const module::Argument &argument) {
  return argument.kind == module::ArgumentKind::Value ||
         argument.kind == module::ArgumentKind::Pointer;
}

/// Whether that repays a second build, and leaves room for the kernel's other arguments.
bool is_worth_packing(const module::Kernel &kernel, size_t buffers, bool has_offsets);

}  // namespace cutocl::runtime
