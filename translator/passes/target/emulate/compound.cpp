#include "passes/target/emulate/compound.h"

#include "ir/build.h"
#include "ir/rewriting.h"
#include "ir/walk.h"

namespace cutocl::passes {

using namespace ir;

TypeKind working_kind(const Expr &assignment) {
  return std::max(assignment.operands[0].type->kind, assignment.operands[1].type->kind);
}

void open_compound_assignments(Module &module, Function &function, bool (*wanted)(const Expr &)) {
  Block declarations;
  for_each_expr(function.body, [&](Expr &expr) {
    if (expr.kind != ExprKind::Assign || expr.op == Op::None || !wanted(expr))
      return;
    const auto combine = [op = expr.op, type = expr.type,
                          working = scalar_type(working_kind(expr))](Expr a, Expr b) {
      return cast(binary(op, cast(std::move(a), working), cast(std::move(b), working)), type);
    };
    expr = opened_assignment(std::move(expr), combine, module, declarations);
  });
  function.body.insert(function.body.begin(), declarations.begin(), declarations.end());
}

}  // namespace cutocl::passes
