// Tells the runtime about a module's kernels and variables.
#pragma once

#include "ir/ir.h"
#include "module/description.h"
#include "options.h"

namespace cutocl::driver {

inline constexpr std::string_view kFlushesDenormals = "-cl-denorms-are-zero";
inline constexpr std::string_view kRoundsDivision = "-cl-fp32-correctly-rounded-divide-sqrt";
inline constexpr std::string_view kCrossesBuffers = "-cl-intel-greater-than-4GB-buffer-required";

/// Call it after naming. Kernels are in the order of `ir::kernels`. Each has one form, with the
/// needs that all forms share. What only the outline shows is left for the caller.
module::Description describe(const ir::Module &module, const CodeOptions &options);

}  // namespace cutocl::driver
