// The optional device features that generated code can need.
#pragma once

#include "emit/guard.h"
#include "emit/support_library.h"
#include "ir/ir.h"

#include <set>
#include <string>
#include <string_view>

namespace cutocl::emit {

using Extensions = std::set<std::string>;

inline constexpr const char *kFp64 = "cl_khr_fp64";
/// No device reports this one: it stands for NVIDIA's compiler, which takes inline PTX.
inline constexpr const char *kNvidiaPtx = "cutocl_nvidia_ptx";

Extensions extensions_of(ir::Builtin builtin);
/// What support code needs in order to use the function or type of this name.
Extensions extensions_of(std::string_view word);
/// A chunk that names an extension is taken to cope without it, so that one is left out.
Extensions extensions_of(const Chunk &chunk);
/// Holds where the compiler has them all.
Guard guard_for(const Extensions &extensions);

}  // namespace cutocl::emit
