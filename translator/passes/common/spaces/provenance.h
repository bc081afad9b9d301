// Finds the pointer that an integer was computed from, so that idioms such as rounding an address
// up keep their space.
#pragma once

#include "ir/ir.h"

#include <unordered_map>
#include <unordered_set>

namespace cutocl::passes::spaces {

/// Whether the integer is a constant that could be a device address, as in code made at run time.
bool looks_like_address(const ir::Expr &integer);

class Provenance {
public:
  /// Learns about the function's local variables.
  void add(const ir::Function &function);

  [[nodiscard]] bool is_address_taken(const ir::Variable &variable) const {
    return address_taken_.contains(&variable);
  }
  /// The pointer expression into whose object `integer` certainly points, or null.
  [[nodiscard]] const ir::Expr *origin(const ir::Expr &integer) const;
  /// Whether the value cannot itself be an address.
  [[nodiscard]] bool is_small(const ir::Expr &integer) const;
  /// Whether the mask leaves an address in its object, clearing at most low bits and a tag.
  [[nodiscard]] bool keeps_high_bits(const ir::Expr &mask) const;

private:
  [[nodiscard]] const ir::Expr &definition(const ir::Expr &expr) const;
  [[nodiscard]] const ir::Expr *origin_of_operation(const ir::Expr &operation) const;
  void add_origins(const ir::Function &function);

  std::unordered_set<const ir::Variable *> address_taken_;
  std::unordered_map<const ir::Variable *, const ir::Expr *> only_values_;
  std::unordered_map<const ir::Variable *, const ir::Expr *> origins_;
};

}  // namespace cutocl::passes::spaces
