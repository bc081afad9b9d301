#include "emit/print_literal.h"

#include <llvm/ADT/StringExtras.h>

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace cutocl::emit {
namespace {

using ir::TypeKind;

/// Large unsigned values are mostly masks and hash constants.
std::string unsigned_digits(std::uint64_t value) {
  constexpr std::uint64_t kLargestDecimal = 0xfffffe;
  return value > kLargestDecimal ? "0x" + llvm::utohexstr(value, true) : std::to_string(value);
}

std::string integer_literal(std::uint64_t bits, TypeKind kind) {
  const auto value = static_cast<std::int64_t>(bits);
  switch (kind) {
  case TypeKind::Bool:
    return bits != 0 ? "true" : "false";
  case TypeKind::UInt:
    return unsigned_digits(bits) + "u";
  case TypeKind::ULong:
    return unsigned_digits(bits) + "UL";
  case TypeKind::Long:
    return value == std::numeric_limits<std::int64_t>::min() ? "LONG_MIN"
                                                             : std::to_string(value) + "L";
  default:
    return value == std::numeric_limits<std::int32_t>::min() ? "INT_MIN" : std::to_string(value);
  }
}

std::string real_literal(double value, bool is_float) {
  if (!std::isfinite(value))
    return std::string(std::signbit(value) ? "-" : "") + (is_float ? "" : "(double)") +
           (std::isnan(value) ? "NAN" : "INFINITY");
  std::array<char, 32> buffer{};
  const auto end = is_float ? std::to_chars(buffer.begin(), buffer.end(), static_cast<float>(value))
                            : std::to_chars(buffer.begin(), buffer.end(), value);
  std::string text(buffer.begin(), end.ptr);
  if (text.find_first_of(".e") == std::string::npos)
    text += ".0";
  return is_float ? text + "f" : text;
}

}  // namespace

std::string number_literal(const ir::Expr &number) {
  if (!number.text.empty())
    return number.text;
  if (number.kind == ir::ExprKind::Real)
    return real_literal(number.real, number.type->kind == TypeKind::Float);
  return integer_literal(number.integer, number.type->kind);
}

std::string string_literal(std::string_view bytes) {
  constexpr std::string_view kEscaped = "\n\t\r\"\\";
  constexpr std::string_view kEscapes = "ntr\"\\";
  std::string text = "\"";
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    if (const size_t position = kEscaped.find(c); position != std::string_view::npos)
      text += {'\\', kEscapes[position]};
    else if (c == '?' && text.back() == '?')  // no trigraph may form
      text += "\\?";
    else if (llvm::isPrint(c))
      text += c;
    else
      text +=
          {'\\', llvm::hexdigit(byte / 64), llvm::hexdigit(byte / 8 % 8), llvm::hexdigit(byte % 8)};
  }
  return text + "\"";
}

}  // namespace cutocl::emit
