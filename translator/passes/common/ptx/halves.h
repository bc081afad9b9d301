// PTX's reals of 16 bits: f16 and bf16, alone or in pairs.
#pragma once

#include "passes/common/ptx/machine.h"

namespace cutocl::passes::ptx {

/// One of the four types. A value is a uint, whose upper half means nothing unless it is a pair.
struct Halves {
  bool is_bfloat = false;
  bool is_pair = false;

  /// Of a register or of memory that holds it.
  [[nodiscard]] ir::TypeRef storage() const;
  [[nodiscard]] ir::Expr read(Instruction &in, size_t position) const;
  void write(Instruction &in, ir::Expr bits) const;

  /// One float, or two with the low half first.
  [[nodiscard]] std::vector<ir::Expr> floats(const ir::Expr &bits) const;
  /// The way back. `rounding` is the last letter of rn, rz, rm or rp.
  [[nodiscard]] ir::Expr rounded(std::vector<ir::Expr> floats, char rounding = 'n') const;
  /// Applies cutocl_ptx_limit, which says what the letters mean.
  [[nodiscard]] ir::Expr limited(ir::Expr bits, char how) const;
  /// Applies whichever of .relu, .sat and .satfinite the instruction has.
  [[nodiscard]] ir::Expr limited(Instruction &in, ir::Expr bits) const;
};

std::optional<Halves> halves_named(std::string_view modifier);
/// Takes the instruction's last modifier that names such a type.
std::optional<Halves> take_halves(Instruction &in);

}  // namespace cutocl::passes::ptx
