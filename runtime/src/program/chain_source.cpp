#include "program/chain_source.h"

#include <algorithm>

#include "chained.cl.h"

namespace cutocl::runtime {
namespace {

/// A chain is built with all of its module's kernels.
constexpr size_t kLargestChainedSource = 128 << 10;

std::string argument_in_chain(const module::Kernel &kernel, size_t position) {
  const module::Argument &argument = kernel.arguments[position];
  if (argument.kind == module::ArgumentKind::Pointer)
    return concat("CUTOCL_POINTER(", position + 1, ")");
  if (argument.kind != module::ArgumentKind::Value)
    return "0";
  const std::string &type = kernel.parameters[argument.parameter].type;
  return concat("CUTOCL_VALUE(",
                type == "bool"      ? "uchar"
                : type == "pointer" ? "ulong"
                                    : type,
                ", ", position + 1, ")");
}

}  // namespace

bool can_be_chained(const Kernel &kernel, const Device &device) {
  const module::Kernel &description = kernel.description;
  // OpenCL leaves open what becomes of the local variables of a kernel that is called.
  const bool is_nvidia = device.quirks.takes_ptx;
  const auto fits_row = [&](const module::Argument &argument) {
    if (argument.kind != module::ArgumentKind::Value)
      return argument.kind == module::ArgumentKind::Pointer ||
             (argument.kind == module::ArgumentKind::WarpScratch && is_nvidia);
    const module::Parameter &parameter = description.parameters[argument.parameter];
    return parameter.type != "struct" && parameter.size <= sizeof(cl_ulong);
  };
  return std::ranges::all_of(description.arguments, fits_row) && !description.prints &&
         !description.follows_stored_pointers && description.untranslated_ptx.empty() &&
         (is_nvidia || description.static_shared_bytes == 0) && !kernel.module.is_packed() &&
         kernel.module.source().size() <= kLargestChainedSource && kernel.module.is_unedited();
}

bool can_be_chained(const Shape &shape, const Device &device) {
  const bool blocks_can_meet = device.quirks.has_known_residency && device.compute_capability >= 70;
  return !shape.is_cooperative() && shape.blocks() <= (blocks_can_meet ? device.compute_units : 1);
}

size_t chain_row_words(std::span<const Kernel *const> kernels) {
  size_t most = 0;
  for (const Kernel *kernel : kernels)
    most = std::max(most, kernel->description.arguments.size());
  return most + 1;
}

std::string chain_source(std::span<const Kernel *const> kernels, const Shape &shape) {
  std::string text =
      concat("\n#define CUTOCL_ROW ", chain_row_words(kernels), "\n#define CUTOCL_BLOCKS ",
             shape.blocks(), "\n#define CUTOCL_CHAIN_BLOCK ", shape.block[0], ", ", shape.block[1],
             ", ", shape.block[2], "\n#define CUTOCL_CALLS");
  for (size_t number = 0; number < kernels.size(); ++number) {
    const module::Kernel &kernel = kernels[number]->description;
    text += concat(" case ", number, ": ", kernel.name, "(");
    for (size_t i = 0; i < kernel.arguments.size(); ++i)
      text += concat(i > 0 ? ", " : "", argument_in_chain(kernel, i));
    text += "); break;";
  }
  return concat(text, "\n", chained_source);
}

}  // namespace cutocl::runtime
