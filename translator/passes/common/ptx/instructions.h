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
/// Arithmetic and comparisons on reals of 16 bits.
std::span<const Row> half_instructions();
/// Moves, conversions, comparisons and branches, of any type.
std::span<const Row> data_instructions();
/// Loads, stores, atomics and fences.
std::span<const Row> memory_instructions();
/// Asynchronous copies and mbarriers.
std::span<const Row> asynchronous_instructions();
/// Barriers, shuffles and votes.
std::span<const Row> warp_instructions();
/// Conversions and tests of addresses.
std::span<const Row> address_instructions();
/// Products, loads, stores and transpositions of a warp's matrices.
std::span<const Row> matrix_instructions();

// The translations of cvt and mma.
void convert(Instruction &in, const Row &row);
void multiply_matrices(Instruction &in, const Row &row);

/// Takes the first of "shared", "global", "local" and "const" that is a modifier; empty if none is.
std::string take_space(Instruction &in);
/// The operand as a pointer. It takes a state space, which matters only if it is a number.
ir::Expr address(Instruction &in, size_t position, const ir::TypeRef &pointee);
/// The same, in a state space that has been taken.
ir::Expr address_in(const std::string &space, Instruction &in, size_t position,
                    const ir::TypeRef &pointee);
/// Passes over the hints to the caches. One of them brings a last operand.
void skip_cache_hints(Instruction &in);
/// The operand as an address of 32 bits in shared memory.
ir::Expr shared_address(Instruction &in, size_t position);
ir::Expr shared_pointer(ir::Expr number, const ir::TypeRef &pointee);

/// What the modifiers of set and setp ask.
class Comparison {
public:
  explicit Comparison(Instruction &in);

  [[nodiscard]] ir::Expr test(ir::Expr a, ir::Expr b) const;
  /// Joins the test with the instruction's fourth operand, if it has one.
  [[nodiscard]] ir::Expr joined(ir::Expr test) const;

private:
  Instruction &in_;
  std::string logic_;
  size_t relation_ = 0;
};

/// The operation in the type to which C promotes its operands, converted back to theirs.
ir::Expr promoted_binary(ir::Op op, ir::Expr left, ir::Expr right);
/// `nearest` is the operation that rounds so; `rounding` is empty where a compiler may contract.
ir::Expr rounded(ir::Builtin nearest, ir::Op op, const std::string &rounding,
                 std::vector<ir::Expr> operands);
/// Applies .ftz if `flushes`.
ir::Expr flushed(ir::Expr value, bool flushes);
/// Applies a real instruction's .sat if it has one.
ir::Expr saturated(Instruction &instruction, ir::Expr value);

}  // namespace cutocl::passes::ptx
