#include "passes/target/converge/guards.h"

#include "ir/build.h"

#include <algorithm>
#include <ranges>

namespace cutocl::passes::warp {

using namespace analysis;
using namespace ir;

namespace {

Stmt guard(Variable &flag, Block body) {
  Stmt result = branch(use(flag), std::move(body));
  if (result.body.size() == 1 && result.body[0].kind == StmtKind::If &&
      result.body[0].otherwise.empty()) {
    Stmt inner = std::move(result.body[0]);
    inner.expr = under(&flag, std::move(*inner.expr));
    return inner;
  }
  Comments &first = result.body[0].comments;
  result.location = result.body[0].location;
  result.comments.blank_line_before = std::exchange(first.blank_line_before, false);
  return result;
}

/// Compilers may assume that no uninitialised value reaches a call.
void open_to_all(Stmt &declaration, Variable *flag) {
  const TypeRef &type = declaration.variable->type;
  if (declaration.expr)
    declaration.expr = masked(flag, std::move(*declaration.expr));
  else if (is_arithmetic(type) || is_pointer(type))
    declaration.expr = zero(type);
}

}  // namespace

Expr under(Variable *flag, Expr condition) {
  if (flag == nullptr)
    return truth(std::move(condition));
  if (constant_value(condition).value_or(0) != 0)
    return use(*flag);
  if (condition.kind == ExprKind::Binary && condition.op == Op::And) {
    condition.operands[0] = under(flag, std::move(condition.operands[0]));
    return condition;
  }
  return both(use(*flag), std::move(condition));
}

Expr masked(Variable *flag, Expr value) {
  if (flag == nullptr || is_harmless(value))
    return value;
  if (value.kind == ExprKind::Aggregate) {
    for (Expr &part : value.operands)
      part = masked(flag, std::move(part));
    return value;
  }
  if (is_bool(value.type))
    return under(flag, std::move(value));
  Expr nothing = zero(value.type);
  return conditional(use(*flag), std::move(value), std::move(nothing));
}

void GuardedBlock::add(Stmt stmt, Variable *flag) {
  if (comments_)
    stmt.comments = *std::exchange(comments_, std::nullopt);
  items_.push_back({std::move(stmt), flag});
}

void GuardedBlock::add_all(Block statements) {
  for (Stmt &stmt : statements)
    add(std::move(stmt));
}

void GuardedBlock::end_group() { items_.back().ends_group = true; }

void GuardedBlock::lead_with(const Comments &comments) { comments_ = comments; }

Block GuardedBlock::finish(VariableSet needed) && {
  for (const Item &item : items_)
    for_each_expr_within(item.stmt, [&](const Expr &expr) {
      if (expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay)
        if (const Variable *pointee = root_variable(expr.operands[0]))
          needed.insert(pointee);
    });
  // Both lists grow backwards, so that a declaration's uses are known when it is reached.
  Block result;
  Block group;
  Variable *group_flag = nullptr;
  const auto emit = [&](Stmt stmt) {
    add_mentions(stmt, needed);
    result.push_back(std::move(stmt));
  };
  const auto close_group = [&] {
    std::ranges::reverse(group);
    if (!group.empty())
      emit(guard(*group_flag, std::exchange(group, {})));
  };
  for (Item &item : std::views::reverse(items_)) {
    if (item.ends_group || item.flag != group_flag)
      close_group();
    group_flag = item.flag;
    const bool declares = item.stmt.kind == StmtKind::Declare;
    if (item.flag != nullptr && !(declares && needed.contains(item.stmt.variable)) &&
        !(item.stmt.kind == StmtKind::Comment && group.empty())) {
      group.push_back(std::move(item.stmt));
      continue;
    }
    close_group();
    if (declares && item.flag != nullptr)
      open_to_all(item.stmt, item.flag);
    emit(std::move(item.stmt));
  }
  close_group();
  std::ranges::reverse(result);
  return result;
}

}  // namespace cutocl::passes::warp
