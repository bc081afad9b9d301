// Lays the forms of a function over one another, so that a statement which they share stands once.
#pragma once

#include "ir/rewriting.h"

namespace cutocl::passes {

/// One bit for each target, in the order of their list.
using FormSet = unsigned;

struct OverlaidStmt;
/// Without the statements that a form lacks, it is that form's Block.
using Overlay = std::vector<OverlaidStmt>;

struct OverlaidStmt {
  ir::Stmt head;  // without `body` and `otherwise`, and with the comments of its first form
  FormSet forms = 0;
  Overlay body;
  Overlay otherwise;
};

/// Whether one declaration can serve both variables.
bool are_alike(const ir::Variable &a, const ir::Variable &b);

/// Adds `body`, which uses `parameters`, as a further form of `function`.
///
/// `added` holds the variables that belong to one form, such as flags. Where a statement differs
/// from an earlier form's only in those, it takes the earlier ones, throughout `body`. That is safe
/// whichever are paired, as long as no two become one: a compiler sees only one form.
void add_form(Overlay &overlay, const ir::Function &function, ir::Block body,
              const std::vector<ir::Variable *> &parameters, FormSet form,
              const ir::VariableSet &added);

}  // namespace cutocl::passes
