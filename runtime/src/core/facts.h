// What is true of a launch that its kernel's source leaves open.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "module/description.h"

namespace cutocl::runtime {

/// The bytes of a __constant__ variable. They never change; the variable gets new ones.
using Contents = std::shared_ptr<const std::string>;

/// What is known of one argument.
struct Fact {
  /// Those of an integer, or 1 for a pointer to memory that nothing writes.
  std::uint64_t bits = 0;
  Contents contents;

  bool operator==(const Fact &other) const {
    return bits == other.bits && (contents == other.contents ||
                                  (contents && other.contents && *contents == *other.contents));
  }
};

/// What NVIDIA's compiler can gain from the size of a grid. Each is also all those before it.
enum class GridSize : std::uint8_t {
  Open,
  Small,   // the driver has no cause to launch it in parts
  Sparse,  // all its threads run at once, however many registers each takes
};

struct Facts {
  /// All zero if it is left open.
  std::array<unsigned, 3> block = {};
  std::vector<std::optional<Fact>> arguments;
  GridSize grid = GridSize::Open;

  bool operator==(const Facts &) const = default;
  bool has_block() const { return block[0] != 0; }
  size_t count() const;
  /// Whether each of these is also one of `launch`.
  bool hold_for(const Facts &launch) const;
  /// Drops those that `other` does not share.
  void narrow_to(const Facts &other);

  /// One line, such as "256 1 1 1 - 4096 x0000803f small".
  std::string to_text() const;
  static std::optional<Facts> from_text(const std::string &text, const module::Kernel &kernel);
};

}  // namespace cutocl::runtime
