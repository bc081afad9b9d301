// The tables of the PTX instructions that run on every device.
#pragma once

#include "ir/builtins.h"
#include "passes/common/ptx/machine.h"

#include <span>

namespace cutocl::passes::ptx {

struct Row {
  std::string_view opcode;
  void (*translate)(Instruction &, const Row &);
  ir::Op op = ir::Op::None;                  // for the translations that serve several rows
  ir::Builtin function = ir::Builtin::None;  // likewise
  unsigned inputs = 0;                       // likewise
};

/// Arithmetic and logic on integers and predicates.
std::span<const Row> integer_instructions();
/// Arithmetic on real numbers.
std::span<const Row> real_instructions();
/// Moves, conversions, comparisons and branches, of any type.
std::span<const Row> data_instructions();
/// Loads, stores, atomics and fences.
std::span<const Row> memory_instructions();
/// Barriers, shuffles and votes.
std::span<const Row> warp_instructions();

/// The operation in the type to which C promotes its operands, converted back to theirs.
ir::Expr promoted_binary(ir::Op op, ir::Expr left, ir::Expr right);
/// Applies .ftz if `flushes`.
ir::Expr flushed(ir::Expr value, bool flushes);
/// Applies a real instruction's .sat if it has one.
ir::Expr saturated(Instruction &instruction, ir::Expr value);

}  // namespace cutocl::passes::ptx
