// Reads the marks that our CUDA headers put on declarations; cutocl/builtin.h defines them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace clang {
class Decl;
}

namespace cutocl::lower {

/// The text after "`key`=" in the declaration's mark.
std::optional<std::string> find_mark(const clang::Decl &decl, std::string_view key);

/// Whether the declaration comes from our headers or another library's.
bool is_library(const clang::Decl &decl);

}  // namespace cutocl::lower
