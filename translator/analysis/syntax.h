// Small questions about the shape of IR that several passes ask.
#pragma once

#include "ir/rewriting.h"
#include "ir/walk.h"

#include <llvm/ADT/StringRef.h>

#include <span>

namespace cutocl::analysis {

using Statements = std::span<const ir::Stmt>;

/// Visits the statement, then those nested in it.
template <class Visit> void for_each_within(const ir::Stmt &stmt, const Visit &visit) {
  visit(stmt);
  for (const ir::Block *block : {&stmt.init, &stmt.body, &stmt.otherwise})
    ir::for_each_stmt(*block, visit);
}

template <class Visit> void for_each_expr_within(const ir::Stmt &stmt, const Visit &visit) {
  for_each_within(stmt, [&](const ir::Stmt &inner) {
    ir::for_each_root(inner, [&](const ir::Expr &root) { ir::for_each_expr(root, visit); });
  });
}

template <class Test> bool any_expr_within(const ir::Stmt &stmt, const Test &test) {
  bool found = false;
  for_each_expr_within(stmt, [&](const ir::Expr &expr) { found = found || test(expr); });
  return found;
}

bool is_loop(const ir::Stmt &stmt);
/// A break, continue or return.
bool is_jump(const ir::Stmt &stmt);
/// The breaks, continues and returns in the statement that lead out of it.
std::vector<const ir::Stmt *> jumps_out_of(const ir::Stmt &stmt);
std::vector<const ir::Stmt *> jumps_out_of(Statements statements);
/// Whether the statement is or holds a case of a switch around it.
bool holds_case(const ir::Stmt &stmt);
/// Whether the function's own statements have inline PTX, whose text passes the test if given.
bool has_inline_ptx(const ir::Function &function,
                    llvm::function_ref<bool(llvm::StringRef)> is_wanted = {});

/// Whether only some of the operands after the first are evaluated.
bool is_short_circuit(const ir::Expr &expr);
/// The operands of a chain of commas, or else the expression itself.
std::vector<const ir::Expr *> comma_parts(const ir::Expr &expr);
const ir::Expr &without_casts(const ir::Expr &expr);
ir::Space space_of(const ir::Expr &lvalue);
/// Whether a thread that was not meant to may evaluate it: it has no effect and cannot fault.
bool is_harmless(const ir::Expr &expr);

void add_mentions(const ir::Stmt &stmt, ir::VariableSet &variables);

}  // namespace cutocl::analysis
