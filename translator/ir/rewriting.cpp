#include "ir/rewriting.h"

#include "ir/build.h"
#include "ir/walk.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>

namespace cutocl::ir {
namespace {

bool holds_entry(const Stmt &stmt, bool counts_cases) {
  const auto inside = [&](const Stmt &nested) {
    return holds_entry(nested, counts_cases && stmt.kind != StmtKind::Switch);
  };
  return stmt.kind == StmtKind::Label || (counts_cases && stmt.kind == StmtKind::Case) ||
         std::ranges::any_of(stmt.body, inside) || std::ranges::any_of(stmt.otherwise, inside);
}

void add_changed(const Stmt &stmt, VariableSet &changed) {
  const auto add = [&](const Expr &lvalue) {
    if (const Variable *variable = root_variable(lvalue))
      changed.insert(variable);
  };
  for_each_root(stmt, [&](const Expr &root) {
    for_each_expr(root, [&](const Expr &expr) {
      if (modifies_operand(expr) || expr.kind == ExprKind::AddressOf ||
          expr.kind == ExprKind::Decay)
        add(expr.operands[0]);
    });
  });
  for (const AsmOperand &operand : stmt.asm_operands)
    add(operand.value);
  for (const Block *block : {&stmt.init, &stmt.body, &stmt.otherwise})
    for (const Stmt &inner : *block)
      add_changed(inner, changed);
}

}  // namespace

VariableSet changed_in(const Stmt &stmt) {
  VariableSet changed;
  add_changed(stmt, changed);
  return changed;
}

VariableSet changed_in(const Block &block) {
  VariableSet changed;
  for (const Stmt &stmt : block)
    add_changed(stmt, changed);
  return changed;
}

std::vector<Variable *> module_variables_in(const Function &function) {
  llvm::SetVector<Variable *> found;
  for_each_expr(function.body, [&](const Expr &expr) {
    if (expr.kind == ExprKind::Variable && expr.variable->storage != Storage::Private)
      found.insert(expr.variable);
  });
  return {found.begin(), found.end()};
}

bool has_entry(const Stmt &stmt) { return holds_entry(stmt, true); }

std::vector<Function *> callers_first(const Module &module) {
  std::vector<Function *> order = call_order(kernels(module));
  std::ranges::reverse(order);
  return order;
}

void without_scheduled_kernels(Module &module, llvm::function_ref<void()> work) {
  const std::vector<Function *> all = kernels(module);
  for (Function *kernel : all)
    kernel->is_kernel = !kernel->needs_scheduler;
  work();
  for (Function *kernel : all)
    kernel->is_kernel = true;
}

std::uint64_t static_shared_bytes(const Function &kernel) {
  std::uint64_t bytes = 0;
  for (const Stmt &stmt : kernel.body)
    if (stmt.kind == StmtKind::Declare && stmt.variable->storage == Storage::Shared)
      bytes =
          llvm::alignTo(bytes, alignment_of(stmt.variable->type)) + size_of(stmt.variable->type);
  return bytes;
}

void replace_with_operand(Expr &expr, size_t operand) {
  Expr kept = std::move(expr.operands[operand]);
  expr = std::move(kept);
}

void append_in_place_of(const Stmt &original, Block replacement, Block &block) {
  const Comments &comments = original.comments;
  if (replacement.empty() && (!comments.leading.empty() || comments.blank_line_before))
    replacement.emplace_back();
  else if (!replacement.empty() && replacement.front().comments.trailing.empty())
    replacement.front().comments.trailing = comments.trailing;
  if (!replacement.empty()) {
    Comments &first = replacement.front().comments;
    first.leading.insert(first.leading.begin(), comments.leading.begin(), comments.leading.end());
    first.blank_line_before |= comments.blank_line_before;
  }
  append(block, std::move(replacement));
}

Expr opened_assignment(Expr assignment, llvm::function_ref<Expr(Expr, Expr)> combine,
                       Module &module, Block &declarations) {
  Expr &target = assignment.operands[0];
  std::vector<Expr> steps;
  for (Expr *place = &target; place != nullptr;) {
    Expr *whole = nullptr;
    for (Expr &part : place->operands)
      if (!is_pointer(part.type) && !is_integer(part.type)) {
        whole = &part;
      } else if (has_side_effects(part)) {
        Variable &saved = new_local(module, "target", unqualified(part.type));
        declarations.push_back(declare(saved));
        steps.push_back(assign(use(saved), std::exchange(part, use(saved))));
      }
    place = whole;
  }
  Expr result = assign(target, combine(target, std::move(assignment.operands[1])));
  for (Expr &step : steps)
    result = binary(Op::Comma, std::move(step), std::move(result));
  return result;
}

Variable &new_local(Module &module, std::string name, const TypeRef &type) {
  return module.add(Variable{.name = std::move(name), .type = unqualified(type)});
}

Variable &new_flag(Module &module, std::string name) {
  return new_local(module, std::move(name), scalar_type(TypeKind::Bool));
}

std::string unique_label(Module &module, const std::string &name) {
  return name + kLabelMark + std::to_string(++module.labels);
}

Expr truth(Expr condition) {
  if (is_bool(condition.type))
    return condition;
  if (condition.kind == ExprKind::Cast && is_bool(condition.operands[0].type))
    return std::move(condition.operands[0]);
  Expr nothing = zero(condition.type);
  return binary(Op::NotEqual, std::move(condition), std::move(nothing));
}

Expr both(Expr left, Expr right) {
  return binary(Op::And, truth(std::move(left)), truth(std::move(right)));
}

Expr opposite(Expr condition) {
  // A comparison with NaN is false either way round.
  if (condition.kind == ExprKind::Binary && !is_real(condition.operands[0].type))
    for (const auto &[one, other] :
         {std::pair{Op::Less, Op::GreaterEqual}, std::pair{Op::Greater, Op::LessEqual}})
      if (condition.op == one || condition.op == other) {
        condition.op = condition.op == one ? other : one;
        return condition;
      }
  return logical_not(std::move(condition));
}

}  // namespace cutocl::ir
