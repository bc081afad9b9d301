// Source text before preprocessing: its raw tokens, and replacements in it.
#pragma once

#include <clang/Basic/TokenKinds.h>

#include <compare>
#include <string>
#include <string_view>
#include <vector>

namespace cutocl::frontend {

/// Keywords count as raw identifiers. Inactive branches and directives are included.
struct RawToken {
  clang::tok::TokenKind kind = clang::tok::eof;
  std::string_view text;
  unsigned begin = 0;
  unsigned end = 0;
  bool starts_line = false;
  bool in_directive = false;
};

/// `text` must be followed by a NUL. The last token is an empty `eof`.
std::vector<RawToken> raw_tokens(std::string_view text);

struct Replacement {
  unsigned begin = 0;
  unsigned end = 0;
  std::string text;

  friend auto operator<=>(const Replacement &, const Replacement &) = default;
};

/// Drops repeats, and a replacement that starts inside another. Insertions at one place keep
/// their order.
std::string apply_replacements(std::string_view text, std::vector<Replacement> replacements);

}  // namespace cutocl::frontend
