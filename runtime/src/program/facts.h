// What is true of a launch that its kernel's source leaves open.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "module/description.h"
#include "program/limits.h"

namespace cutocl::runtime {

/// What is known of one argument: an integer's bits, or 1 for a pointer to memory that nothing
/// writes. Facts end up on disk, here and in drivers' caches, so a kernel's data must not be one.
using Fact = std::uint64_t;

/// Whether an integer of `size` bytes is no more than the size or mode that the kernel uses it as.
bool may_be_fact(const module::Argument &argument, std::uint64_t bits, size_t size);

/// What a compiler can gain from the size of a grid; from the last two, only NVIDIA's. Each is also
/// all those before it.
enum class GridSize : std::uint8_t {
  Open,
  Narrow,  // a thread's index in it fits in 32 bits
  Small,   // the driver has no cause to launch it in parts
  Sparse,  // all its threads run at once, however many registers each takes
};

GridSize size_of_grid(const Shape &shape, const Device &device);

struct Facts {
  /// All zero if it is left open.
  std::array<unsigned, 3> block = {};
  std::vector<std::optional<Fact>> arguments;
  GridSize grid = GridSize::Open;
  /// The addresses of its buffers are known, so the kernel can take a pack.
  bool is_packed = false;
  /// The host knows the contents of its __constant__ variables, and can pass them as values.
  bool has_constant_values = false;

  bool operator==(const Facts &) const = default;
  bool has_block() const { return block[0] != 0; }
  /// Whether a variant takes other parameters than its source declares.
  bool changes_parameters() const { return is_packed || has_constant_values; }
  size_t count() const;
  /// Whether each of these is also one of `launch`.
  bool hold_for(const Facts &launch) const;
  /// Drops those that `other` does not share.
  void narrow_to(const Facts &other);

  /// One line, such as "256 1 1 1 - 4096 packed small".
  std::string to_text() const;
  static std::optional<Facts> from_text(const std::string &text, size_t argument_count);
};

}  // namespace cutocl::runtime
