// What is true of a launch that its kernel's source leaves open, and the source that assumes it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "module/description.h"

namespace cutocl::runtime {

struct Facts {
  /// All zero if it is left open.
  std::array<unsigned, 3> block = {};
  /// For each argument: the bits of an integer, or 1 for a pointer to memory that nothing writes.
  std::vector<std::optional<std::uint64_t>> arguments;

  bool operator==(const Facts &) const = default;
  bool has_block() const { return block[0] != 0; }
  size_t count() const;
  /// Whether each of these is also one of `launch`.
  bool hold_for(const Facts &launch) const;
  /// Drops those that `other` does not share.
  void narrow_to(const Facts &other);

  /// One line, such as "256 1 1 1 - 4096".
  std::string to_text() const;
  static std::optional<Facts> from_text(const std::string &text, const module::Kernel &kernel);
};

/// The source with the facts written into one kernel, which takes the same arguments as before.
/// Empty if the kernel is not laid out as the translator prints it.
std::string assume(const Facts &facts, std::string_view source, const module::Kernel &kernel);

}  // namespace cutocl::runtime
