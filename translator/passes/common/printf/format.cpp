#include "passes/common/printf/format.h"

#include <llvm/ADT/StringExtras.h>

namespace cutocl::passes::printing {
namespace {

using llvm::StringRef;

StringRef consume_any(StringRef &text, StringRef characters) {
  const StringRef taken = text.take_while([&](char c) { return characters.contains(c); });
  text = text.drop_front(taken.size());
  return taken;
}

Amount consume_amount(StringRef &text) {
  if (text.consume_front("*"))
    return {.is_star = true};
  int value = 0;
  return consume_any(text, "0123456789").getAsInteger(10, value) ? Amount{} : Amount{value};
}

/// `text` starts after the percent sign.
Conversion consume_conversion(StringRef &text) {
  Conversion conversion{.flags = consume_any(text, "-+ #0'").str()};
  std::erase(conversion.flags, '\'');  // groups no digits in the C locale
  conversion.width = consume_amount(text);
  if (text.consume_front(".")) {
    conversion.precision = consume_amount(text);
    if (!conversion.precision.is_star)
      conversion.precision.value = conversion.precision.value.value_or(0);
  }
  const StringRef length = consume_any(text, "hlLqjzt");
  if (length.starts_with("h"))
    conversion.bytes = length == "h" ? 2 : 1;
  else if (!length.empty())
    conversion.bytes = 8;
  conversion.letter = text.empty() ? '\0' : text.front();
  text = text.substr(1);
  return conversion;
}

}  // namespace

bool Conversion::takes_integer() const { return StringRef("diouxXc").contains(letter); }

bool Conversion::takes_real() const { return StringRef("fFeEgGaA").contains(letter); }

void Conversion::set_width(int value) {
  if (value < 0)
    flags += '-';
  width = value == 0 ? Amount{} : Amount{std::abs(value)};
}

void Conversion::set_precision(int value) { precision = value < 0 ? Amount{} : Amount{value}; }

std::string Conversion::spelling() const {
  std::string text = "%" + flags;
  if (width.value)
    text += std::to_string(*width.value);
  if (precision.value)
    text += "." + std::to_string(*precision.value);
  return text + (bytes == 8 ? "l" : "") + letter;
}

Format parse_format(std::string_view text) {
  Format format{.pieces = {{}}};
  StringRef rest = text.substr(0, text.find('\0'));
  while (!rest.empty()) {
    const StringRef start = rest;
    if (rest.consume_front("%%") || !rest.consume_front("%")) {
      rest = rest.size() == start.size() ? rest.drop_front() : rest;
      format.pieces.back().text += start.drop_back(rest.size());
      continue;
    }
    const Conversion conversion = consume_conversion(rest);
    const bool is_text = conversion.letter == 's' || conversion.letter == 'c';
    const bool is_known = conversion.takes_integer() || conversion.takes_real() || is_text ||
                          conversion.letter == 'p';
    if (!is_known || (is_text && conversion.bytes == 8)) {
      format.unsupported = start.drop_back(rest.size()).rtrim();
      break;
    }
    format.pieces.back().conversion = conversion;
    format.pieces.emplace_back();
  }
  return format;
}

}  // namespace cutocl::passes::printing
