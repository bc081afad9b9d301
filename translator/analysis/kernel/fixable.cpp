#include "analysis/kernel/fixable.h"

#include "analysis/kernel/roles.h"
#include "ir/walk.h"

#include <algorithm>
#include <bitset>

namespace cutocl::analysis {
namespace {

using namespace ir;

/// What could make a value a constant: a bit for each argument, and these two. Empty if nothing.
constexpr size_t kBlockSizeInput = 62, kLiteralInput = 63;
using Inputs = std::bitset<kLiteralInput + 1>;

bool is_real_operation(const Expr &expr, Op op) {
  return expr.op == op && (is_real(expr.type) || is_real(expr.operands.back().type));
}

bool is_scalar_integer(const Function &function, const module::Kernel &kernel, size_t position) {
  return kernel.arguments[position].kind == module::ArgumentKind::Value &&
         is_integer(function.parameters[position]->type) && position < kBlockSizeInput;
}

class ConstantTracer {
public:
  ConstantTracer(const ValueFlow &flow, const module::Kernel &kernel) : flow_(flow) {
    const Function &function = *flow.functions.back();
    for (size_t i = 0; i < function.parameters.size(); ++i)
      if (is_scalar_integer(function, kernel, i))
        inputs_[flow.cell_of(*function.parameters[i])].set(i);
    flow.propagate(inputs_, [&](const ValueFlow::Edge &edge) {
      Inputs inputs = inputs_of(*edge.value);
      if (inputs.any())
        for (const Expr *condition : edge.conditions)
          inputs |= inputs_of(*condition);
      return inputs;
    });
    flow.propagate(products_, [&](const ValueFlow::Edge &edge) {
      return static_cast<unsigned>(is_product(*edge.value));
    });
  }

  [[nodiscard]] Inputs affecting_rounding() const {
    Inputs operands, conditions;
    bool keeps_products = false;
    for (const Function *function : flow_.functions) {
      for_each_stmt(function->body, [&](const Stmt &stmt) {
        if (stmt.expr && !(stmt.body.empty() && stmt.otherwise.empty()))
          conditions |= inputs_of(*stmt.expr);
      });
      for_each_expr(function->body, [&](const Expr &expr) {
        if (expr.kind == ExprKind::Conditional)
          conditions |= inputs_of(expr.operands[0]);
        if (may_fold_differently(expr))
          for (const Expr &operand : expr.operands)
            operands |= inputs_of(operand);
        keeps_products |= adds_kept_product(expr);
      });
    }
    return keeps_products ? operands | conditions : operands;
  }

private:
  static bool may_fold_differently(const Expr &expr) {
    const bool is_math =
        expr.kind == ExprKind::Builtin && expr.effect == Effect::Pure &&
        (contains(expr.type, TypeKind::Float) || contains(expr.type, TypeKind::Double));
    return is_math || is_real_operation(expr, Op::Multiply) || is_real_operation(expr, Op::Divide);
  }

  [[nodiscard]] Inputs inputs_of(const Expr &expr) const {
    // In a block of one row or layer, the thread's index there is zero.
    if (expr.kind == ExprKind::WorkItem)
      return Inputs().set(kBlockSizeInput,
                          expr.work_item == WorkItem::BlockSize ||
                              (expr.work_item == WorkItem::ThreadIndex && expr.index > 0));
    if (const ValueFlow::Cell cell = flow_.cell_of(expr))
      return inputs_.lookup(cell);
    const Variable *root = root_variable(expr);
    const bool is_table = root != nullptr && root->storage == Storage::Table;
    if ((is_lvalue(expr) && !is_table) || expr.effect != Effect::Pure)
      return {};
    if (expr.kind == ExprKind::Assign && expr.op == Op::None)
      return inputs_of(expr.operands[1]);
    const bool needs_one = expr.kind == ExprKind::Conditional || expr.kind == ExprKind::Aggregate ||
                           expr.op == Op::And || expr.op == Op::Or || expr.op == Op::Comma;
    Inputs all = Inputs().set(kLiteralInput, !needs_one);
    for (const Expr &operand : expr.operands) {
      const Inputs inputs = inputs_of(operand);
      if (inputs.none() && !needs_one)
        return {};
      all |= inputs;
    }
    return all;
  }

  [[nodiscard]] bool is_product(const Expr &expr) const {
    if (is_integer(expr.type) || is_pointer(expr.type))
      return false;
    if (const ValueFlow::Cell cell = flow_.cell_of(expr))
      return products_.lookup(cell) != 0;
    if (expr.kind == ExprKind::Builtin || expr.op == Op::Add || expr.op == Op::Subtract ||
        expr.op == Op::Divide)
      return false;
    return expr.op == Op::Multiply ||
           std::ranges::any_of(expr.operands, [&](const Expr &part) { return is_product(part); });
  }

  [[nodiscard]] bool adds_kept_product(const Expr &expr) const {
    return (is_real_operation(expr, Op::Add) || is_real_operation(expr, Op::Subtract)) &&
           std::ranges::any_of(expr.operands, [&](const Expr &operand) {
             return operand.op != Op::Multiply && is_product(operand);
           });
  }

  const ValueFlow &flow_;
  llvm::DenseMap<ValueFlow::Cell, Inputs> inputs_;
  llvm::DenseMap<ValueFlow::Cell, unsigned> products_;
};

}  // namespace

void mark_fixable(const ValueFlow &flow, module::Kernel &kernel) {
  const Inputs unsafe = ConstantTracer(flow, kernel).affecting_rounding();
  const size_t count = std::min(kernel.arguments.size(), kBlockSizeInput);
  ArgumentSet integers;
  for (size_t i = 0; i < count; ++i)
    integers[i] = is_scalar_integer(*flow.functions.back(), kernel, i);
  const Roles roles = find_roles(flow, integers);
  for (size_t i = 0; i < count; ++i) {
    kernel.arguments[i].is_mode = roles.modes[i] && !unsafe[i];
    kernel.arguments[i].is_size = roles.sizes[i] && !unsafe[i];
  }
  kernel.has_fixable_block = !unsafe[kBlockSizeInput];
}

}  // namespace cutocl::analysis
