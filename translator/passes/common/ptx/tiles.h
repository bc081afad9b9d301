// Matrices that a warp holds together, whose elements reach other lanes by shuffles.
//
// A matrix is made of tiles of 8 rows, with a register of each lane for each tile. Four
// neighbouring lanes, a quad, hold a row. The second factor of a product is held by columns in the
// same way.
#pragma once

#include "passes/common/ptx/machine.h"

namespace cutocl::passes::ptx {

constexpr int kQuad = 4;
constexpr int kTileRows = 8;

// Arithmetic on lanes and positions.
ir::Expr plus(ir::Expr a, ir::Expr b);
ir::Expr with(ir::Expr a, ir::Op op, size_t constant);

/// Where a lane stands in a tile.
struct Seat {
  ir::Expr row, in_quad;

  explicit Seat(Machine &machine);
  /// Lane `place` of its own quad.
  [[nodiscard]] ir::Expr along(ir::Expr place) const;
  /// Lane `place` of the quad whose row is the first or the second of this lane's two columns.
  [[nodiscard]] ir::Expr across(int column, ir::Expr place) const;
};

/// A new local with that lane's `value`.
ir::Expr from_lane(Machine &machine, std::string name, const ir::Expr &value, ir::Expr lane);
/// Two registers as a word of 64 bits, which one shuffle moves.
ir::Expr joined(const ir::Expr &low, const ir::Expr &high);
/// Element `position` of a word of elements of so many bits, in the word's type.
ir::Expr element_of(const ir::Expr &word, ir::Expr position, size_t bits);

std::vector<ir::Expr> read_registers(Instruction &in, size_t position, size_t count,
                                     const ir::TypeRef &type);
/// Stores to the first operand.
void write_registers(Instruction &in, const std::vector<ir::Expr> &values);

}  // namespace cutocl::passes::ptx
