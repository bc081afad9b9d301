#include "passes/readable/list_fields.h"

#include "ir/build.h"
#include "ir/walk.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes {
namespace {

using namespace ir;

/// The value that the statement stores in that field of the object, or null.
const Expr *stored_in(const Stmt &stmt, const Variable &object, size_t field) {
  if (stmt.kind != StmtKind::Evaluate || stmt.expr->kind != ExprKind::Assign ||
      stmt.expr->op != Op::None || !stmt.comments.leading.empty() ||
      !stmt.comments.trailing.empty())
    return nullptr;
  const Expr &target = stmt.expr->operands[0];
  const Expr &value = stmt.expr->operands[1];
  const bool fits = target.kind == ExprKind::Member && target.index == field &&
                    target.operands[0].variable == &object && !has_side_effects(value) &&
                    !any_expr(value, [&](const Expr &part) { return part.variable == &object; });
  return fits ? &value : nullptr;
}

std::optional<Expr> listed(const Function &function) {
  const Block &body = function.body;
  if (body.size() < 2 || body.front().kind != StmtKind::Declare || body.front().expr ||
      body.back().kind != StmtKind::Return || !is_record(function.result) ||
      function.result->record->is_union)
    return std::nullopt;
  const Variable &object = *body.front().variable;
  if (body.back().expr->variable != &object || object.location.is_authors())
    return std::nullopt;
  std::vector<Expr> values;
  for (const auto &[position, field] : llvm::enumerate(function.result->record->fields)) {
    if (field.is_padding)
      continue;
    const Expr *value = stored_in(body[values.size() + 1], object, position);
    if (value == nullptr)
      return std::nullopt;
    values.push_back(*value);
  }
  if (values.size() + 2 != body.size())
    return std::nullopt;
  return aggregate(function.result, std::move(values));
}

}  // namespace

void list_fields(Module &module, Context & /*context*/) {
  for (const auto &function : module.functions)
    if (std::optional<Expr> value = listed(*function))
      function->body = list(statement(StmtKind::Return, std::move(value)));
}

}  // namespace cutocl::passes
