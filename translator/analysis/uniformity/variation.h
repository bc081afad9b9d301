// Keeps track of which bytes of private variables may differ between threads.
#pragma once

#include "ir/ir.h"

#include <llvm/ADT/DenseMap.h>

#include <array>

namespace cutocl::analysis {

/// One bit for each four bytes of an object.
using Words = std::uint64_t;
inline constexpr Words kAllWords = ~Words{0};

/// The part of a variable that an lvalue names. A followed parameter stands for its pointee.
struct Place {
  const ir::Variable *variable = nullptr;  // null for all other memory
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  bool is_exact = true;  // else it lies somewhere in those bytes
  bool varies = false;   // its address, or without a variable its contents

  static Place whole(const ir::Variable &variable, const ir::TypeRef &type);
  void narrow(std::uint64_t part_offset, const ir::TypeRef &type);
};

class Variation {
public:
  /// The words that vary, counted from the start of the place.
  [[nodiscard]] Words read(const Place &place) const;
  void write(const Place &place, Words varying);
  /// Returns whether `other` added anything.
  bool merge(const Variation &other);

private:
  using Part = llvm::DenseMap<const ir::Variable *, Words>;
  static constexpr size_t kParts = 64;

  static size_t part_of(const ir::Variable *variable);
  [[nodiscard]] Words lookup(const ir::Variable *variable) const;
  void set(const ir::Variable *variable, Words words);

  /// Each branch copies and merges the whole, so copies share the parts that neither has changed.
  std::array<std::shared_ptr<Part>, kParts> parts_;
};

}  // namespace cutocl::analysis
