// Queries and edits that several passes share.
#pragma once

#include "ir/ir.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace cutocl::ir {

using VariableSet = llvm::DenseSet<const Variable *>;

/// The variables that the code assigns, or whose address it takes.
VariableSet changed_in(const Stmt &stmt);
VariableSet changed_in(const Block &block);
/// The variables outside private memory that the function's own statements use, in order of use.
std::vector<Variable *> module_variables_in(const Function &function);
/// The size of the shared variables that a finished kernel declares.
std::uint64_t static_shared_bytes(const Function &kernel);
/// Whether the statement is or holds a place to which control can jump from outside it.
bool has_entry(const Stmt &stmt);
/// The functions that the kernels reach, each before those that it calls.
std::vector<Function *> callers_first(const Module &module);

/// Runs `work` while the kernels that need a scheduler are no kernels.
void without_scheduled_kernels(Module &module, llvm::function_ref<void()> work);

/// Lets `rewrite` change each list of statements, the innermost first.
template <class Rewrite> void rewrite_blocks(Block &block, const Rewrite &rewrite) {
  for (Stmt &stmt : block) {
    rewrite_blocks(stmt.body, rewrite);
    rewrite_blocks(stmt.otherwise, rewrite);
  }
  rewrite(block);
}

/// Replaces a node by one of its own operands.
void replace_with_operand(Expr &expr, size_t operand);
/// Puts `replacement`, which may be empty, at the end of `block` with the comments of `original`.
void append_in_place_of(const Stmt &original, Block replacement, Block &block);

/// Turns `a op= b` into `a = combine(a, b)`. What `a` does besides naming an object is still done
/// once, through variables whose Declares are added to `declarations`.
Expr opened_assignment(Expr assignment, llvm::function_ref<Expr(Expr, Expr)> combine,
                       Module &module, Block &declarations);

Variable &new_local(Module &module, std::string name, const TypeRef &type);
Variable &new_flag(Module &module, std::string name);
/// The name of a label that is like no other. The namer drops what follows `kLabelMark`.
std::string unique_label(Module &module, const std::string &name);
inline constexpr char kLabelMark = '#';
/// `condition` as a bool that reads well beside && and ||.
Expr truth(Expr condition);
Expr both(Expr left, Expr right);
Expr opposite(Expr condition);

}  // namespace cutocl::ir
