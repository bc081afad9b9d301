// Gives the calls within a cycle statements of their own, and the means to replace those.
#pragma once

#include "analysis/escapes.h"

namespace cutocl::passes::recursion {

/// Afterwards each such call is an Evaluate or a Declare's value, and its arguments change none of
/// the caller's variables. No pointer to a parameter lasts, and every path ends in a return.
void isolate_calls(ir::Module &module, ir::Function &function, const ir::Cycle &cycle,
                   analysis::Escapes &escapes);
/// Then makes each one whose result is the function's own the operand of a Return, even if void.
void mark_tail_calls(ir::Function &function, const ir::Cycle &cycle);
/// The statement's own call of a function of the cycle, or null.
const ir::Expr *call_in(const ir::Stmt &stmt, const ir::Cycle &cycle);

void make_assignable(ir::Variable &variable);
/// Assigns all the arguments to the parameters at once.
ir::Block pass_arguments(ir::Module &module, const std::vector<ir::Variable *> &parameters,
                         std::vector<ir::Expr> arguments);

/// Replaces each statement for which `replace` gives others, without visiting those.
template <class Replace> void replace_statements(ir::Block &block, const Replace &replace) {
  ir::Block result;
  for (ir::Stmt &stmt : block) {
    replace_statements(stmt.body, replace);
    replace_statements(stmt.otherwise, replace);
    if (std::optional<ir::Block> replacement = replace(stmt))
      ir::append_in_place_of(stmt, std::move(*replacement), result);
    else
      result.push_back(std::move(stmt));
  }
  block = std::move(result);
}

/// A copy of the function whose labels are like no others.
ir::Function &clone_apart(ir::Module &module, const ir::Function &function);

}  // namespace cutocl::passes::recursion
