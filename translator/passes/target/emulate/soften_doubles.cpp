#include "passes/target/emulate/soften_doubles.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/evaluate.h"
#include "ir/walk.h"
#include "passes/target/emulate/compound.h"
#include "passes/target/emulate/soft_calls.h"

#include <algorithm>
#include <bit>

namespace cutocl::passes {
namespace {

using namespace ir;

TypeRef softened(const TypeRef &type) {
  TypeRef element = type->element ? softened(type->element) : nullptr;
  if (!is_double(type) && element == type->element)
    return type;
  Type copy = *type;
  copy.kind = is_double(type) ? TypeKind::ULong : type->kind;
  copy.element = std::move(element);
  return std::make_shared<const Type>(std::move(copy));
}

bool touches_double(const Expr &expr) {
  return is_double(expr.type) || std::ranges::any_of(expr.operands, is_double, &Expr::type);
}

bool reaches_double(const Expr &expr) { return softened(expr.type) != expr.type; }

void fold_doubles(Expr &expr) {
  if (auto literal = touches_double(expr) ? evaluated(expr) : std::nullopt)
    expr = std::move(*literal);
}

/// Leaves no operator or built-in of doubles, and no constant formula, which a table could not
/// compute by calls. The types are still as they were.
class Softener {
public:
  explicit Softener(bool contracts) : contracts_(contracts) {}

  void run(Expr &root) const {
    for_each_expr(root, fold_doubles);
    replace(root);
    for_each_expr(root, [](Expr &expr) {
      if (expr.kind == ExprKind::Real && is_double(expr.type))
        expr = integer(std::bit_cast<std::int64_t>(expr.real), scalar_type(TypeKind::ULong));
      expr.type = softened(expr.type);
      expr.measured = nullptr;
    });
  }

private:
  static bool is_product(const Expr &expr) {
    return expr.kind == ExprKind::Binary && expr.op == Op::Multiply;
  }

  /// As nvcc does, and it is faster too.
  static void fuse(Expr &sum) {
    const bool is_first = is_product(sum.operands[0]);
    if (!is_first && !is_product(sum.operands[1]))
      return;
    std::vector<Expr> operands = std::move(sum.operands[is_first ? 0 : 1].operands);
    operands.push_back(std::move(sum.operands[is_first ? 1 : 0]));
    if (sum.op == Op::Subtract) {
      Expr &negated = operands[is_first ? 2 : 0];
      negated = unary(Op::Negate, std::move(negated));
    }
    sum = builtin(Builtin::Fma, sum.type, std::move(operands));
  }

  void replace(Expr &expr) const {
    if (contracts_ && expr.kind == ExprKind::Binary && is_double(expr.type) &&
        (expr.op == Op::Add || expr.op == Op::Subtract))
      fuse(expr);
    for (Expr &operand : expr.operands)
      replace(operand);
    if (touches_double(expr))
      call_software(expr);
  }

  bool contracts_;
};

bool any_reached(Function &kernel, bool (*test)(const Expr &)) {
  return std::ranges::any_of(call_order({&kernel}), [&](const Function *function) {
    return any_expr(function->body, test);
  });
}

}  // namespace

bool can_soften(Function &kernel) {
  return !any_reached(kernel, [](const Expr &expr) {
    if (expr.builtin == Builtin::OtherFunction || expr.builtin == Builtin::OtherProcedure)
      return reaches_double(expr) || std::ranges::any_of(expr.operands, reaches_double);
    return touches_double(expr) && !has_software(expr);
  });
}

void soften_doubles(Module &module, const CodeOptions &options) {
  const Softener softener(options.contract);
  const auto soften = [&](Expr &root) { softener.run(root); };
  for (Function *function : call_order(kernels(module))) {
    open_compound_assignments(module, *function, touches_double);
    for_each_stmt(function->body, [&](Stmt &stmt) { for_each_root(stmt, soften); });
    function->result = softened(function->result);
  }
  for (const auto &variable : module.variables) {
    if (variable->initializer)
      soften(*variable->initializer);
    variable->type = softened(variable->type);
  }
  // Those of type double are no longer used.
  for (const auto &constant : module.constants)
    for_each_expr(constant->value, fold_doubles);
  for (const auto &record : module.records)
    for (Field &field : record->fields)
      field.type = softened(field.type);
  for (const auto &alias : module.aliases)
    alias->type = softened(alias->type);
}

bool computes_in_software(Function &kernel) { return any_reached(kernel, is_software_call); }

}  // namespace cutocl::passes
