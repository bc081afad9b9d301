// Finds the places where threads meet: barriers, warp operations, and calls that lead to them.
#pragma once

#include "analysis/syntax.h"

#include <llvm/ADT/DenseMap.h>

namespace cutocl::analysis {

/// The most threads that meet in a piece of code.
enum class Reach : std::uint8_t { None, Warp, Block };

class Meetings {
public:
  explicit Meetings(const ir::Module &module);
  /// Works out the answers for all code at once, so that deep code is not walked anew at each
  /// level. They go by address, so `forget` a function before its code changes.
  static Meetings indexed(const ir::Module &module);
  void forget(const ir::Function &function);

  /// Of this node alone, without its operands.
  [[nodiscard]] Reach at(const ir::Expr &expr) const;
  [[nodiscard]] Reach reach(const ir::Stmt &stmt) const;

  [[nodiscard]] bool in(const ir::Expr &expr) const;
  [[nodiscard]] bool in(const ir::Stmt &stmt) const { return reach(stmt) != Reach::None; }
  [[nodiscard]] bool in(Statements statements) const;
  [[nodiscard]] bool in(const ir::Function &function) const;
  /// Whether the statement's conditions decide if, or how often, threads meet in it.
  [[nodiscard]] bool depend_on(const ir::Stmt &stmt) const;
  /// Whether threads meet in an operand that &&, || or ?: may skip.
  [[nodiscard]] bool in_skippable_operand(const ir::Expr &expr) const;

private:
  /// Of a node and all that is in it.
  struct Findings {
    Reach reach = Reach::None;
    bool is_skippable = false;  // a meeting stands in an operand that may be skipped
  };

  [[nodiscard]] Findings find(const ir::Expr &expr) const;
  void add_to_index(const ir::Block &block);

  llvm::DenseMap<const void *, Findings> index_;
  llvm::DenseMap<const ir::Function *, Reach> functions_;
};

/// Whether the statement is a plain __syncthreads().
bool is_barrier(const ir::Stmt &stmt);

/// A barrier of the whole block that the lanes of a warp may reach at different places.
ir::Expr barrier_for_lanes_apart();

}  // namespace cutocl::analysis
