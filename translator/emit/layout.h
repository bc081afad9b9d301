// Breaks long lines. The printer marks where a line may break, and this decides where it does.
#pragma once

#include <string>
#include <string_view>

namespace cutocl::emit {

inline constexpr size_t kLineWidth = 100;

// The marks are control characters, which printed literals never hold.
inline constexpr char kBreak = '\x01';         // a space, or a new line aligned with its group
inline constexpr char kHangingBreak = '\x02';  // a space, or a new line that is merely indented

/// Marks text whose lines align with its start.
std::string group(const std::string &text);
/// A group between brackets, which may start a new line if it is far to the right.
std::string bracketed(std::string_view open, const std::string &text, std::string_view close);

/// The marked text as lines of at most `width` columns where possible, without a final newline.
std::string lay_out(std::string_view marked, size_t indent, size_t width = kLineWidth);

}  // namespace cutocl::emit
