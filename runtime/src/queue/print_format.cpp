// Hands each conversion to the C library, with its argument in the type that it expects.
#include "queue/print_format.h"

#include <cutocl/print_log.h>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <optional>

#include "base/error.h"

namespace cutocl::runtime {
namespace {

struct Item {
  std::uint64_t bits = 0;  // a float's are those of the double
  std::optional<std::string> text;
};

class Items {
public:
  explicit Items(std::span<const std::uint32_t> words) : words_(words) {}

  /// Zero once they have run out.
  Item next() {
    const std::uint32_t head = take(), kind = head & 3;
    if (kind == cutoclPrintText) {
      const size_t length = std::min<size_t>(head >> 2, words_.size_bytes());
      Item item = {0, std::string(reinterpret_cast<const char *>(words_.data()), length)};
      words_ = words_.subspan((length + 3) / 4);
      return item;
    }
    const std::uint32_t low = take(), high = take();
    return {kind == cutoclPrintFloat
                ? std::bit_cast<std::uint64_t>(double{std::bit_cast<float>(low)})
                : std::uint64_t{high} << 32 | low};
  }

private:
  std::uint32_t take() {
    const std::uint32_t word = words_.empty() ? 0 : words_.front();
    words_ = words_.subspan(words_.empty() ? 0 : 1);
    return word;
  }

  std::span<const std::uint32_t> words_;
};

template <class Value> std::string printed(const std::string &conversion, Value value) {
  std::string text(std::max(std::snprintf(nullptr, 0, conversion.c_str(), value), 0), '\0');
  std::snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
  return text;
}

std::string take_any(std::string_view &rest, std::string_view characters) {
  const std::string_view taken = rest.substr(0, rest.find_first_not_of(characters));
  rest.remove_prefix(taken.size());
  return std::string(taken);
}

/// A width or precision as digits, with a sign if it came from a negative argument.
std::string take_amount(std::string_view &rest, Items &items) {
  if (!rest.starts_with('*'))
    return take_any(rest, "0123456789");
  rest.remove_prefix(1);
  return concat(static_cast<int>(items.next().bits));
}

/// `rest` starts after the percent sign.
std::string format_conversion(std::string_view &rest, Items &items) {
  const std::string_view whole = rest;
  std::string head = "%" + take_any(rest, "-+ #0'");
  if (const std::string width = take_amount(rest, items); width != "0")
    head += width;
  if (rest.starts_with('.')) {
    rest.remove_prefix(1);
    if (const std::string precision = take_amount(rest, items); !precision.starts_with('-'))
      head += "." + precision;
  }
  const std::string length = take_any(rest, "hlLqjzt");
  const char letter = rest.empty() ? '\0' : rest.front();
  rest.remove_prefix(rest.empty() ? 0 : 1);
  const auto is_among = [&](std::string_view letters) {
    return letters.find(letter) != letters.npos;
  };
  if (letter == '%')
    return "%";
  if (!is_among("diouxXcfFeEgGaAsp"))
    return concat("%", whole.substr(0, whole.size() - rest.size()));

  const Item item = items.next();
  if (letter == 's')
    return printed(head + letter, item.text.value_or("(null)").c_str());
  if (letter == 'p')
    return printed(head + letter, std::bit_cast<void *>(item.bits));
  if (is_among("fFeEgGaA"))
    return printed(head + letter, std::bit_cast<double>(item.bits));
  if (letter == 'c' || length.empty() || length[0] == 'h')
    return printed(
        head + (letter == 'c' ? "" : length.substr(0, length.starts_with("hh") ? 2 : 1)) + letter,
        static_cast<int>(item.bits));
  return printed(head + "ll" + letter, static_cast<long long>(item.bits));
}

}  // namespace

std::string format_record(std::span<const std::uint32_t> words) {
  Items items(words);
  const std::string format = items.next().text.value_or("");
  std::string text;
  for (std::string_view rest = format; !rest.empty();) {
    const char next = rest.front();
    rest.remove_prefix(1);
    if (next == '%')
      text += format_conversion(rest, items);
    else
      text += next;
  }
  return text;
}

}  // namespace cutocl::runtime
