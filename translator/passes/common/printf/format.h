// Takes C's printf formats apart, and puts together those that OpenCL C accepts.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cutocl::passes::printing {

/// A width or a precision.
struct Amount {
  std::optional<int> value;
  bool is_star = false;  // an argument gives it
};

struct Conversion {
  std::string flags;
  Amount width;
  Amount precision;
  unsigned bytes = 4;  // of a numeric argument
  char letter = 0;

  [[nodiscard]] bool takes_integer() const;
  [[nodiscard]] bool takes_real() const;
  /// Settles a star as C does: a negative width aligns left, and a negative precision is none.
  void set_width(int value);
  void set_precision(int value);
  /// With no length modifier but the `l` of a 64-bit number.
  [[nodiscard]] std::string spelling() const;
};

/// Plain text, in which "%%" stays as it is, and the conversion that follows it.
struct Piece {
  std::string text;
  std::optional<Conversion> conversion;
};

struct Format {
  std::vector<Piece> pieces;
  std::string unsupported;  // the first conversion that has no meaning on a device, if any
};

Format parse_format(std::string_view text);

}  // namespace cutocl::passes::printing
