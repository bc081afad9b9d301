// The JSON forms that several commands share; docs/commands.md specifies them.
#pragma once

#include "diagnostics/diagnostics.h"

#include <llvm/Support/JSON.h>

namespace cutocl::tools {

inline constexpr int kJsonVersion = 1;

/// Bytes that are not UTF-8, as in a Latin-1 comment, become replacement characters.
llvm::json::Value json_text(const std::string &text);
llvm::json::Array to_json(const Diagnostics &diagnostics);
/// Indented, and ending in a newline.
std::string print_json(const llvm::json::Value &value);
/// Throws a Failure that names `origin`.
llvm::json::Value parse_json(const std::string &text, const std::string &origin);

}  // namespace cutocl::tools
