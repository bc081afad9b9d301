#include "passes/readable/expand_wrappers.h"

#include "ir/build.h"
#include "ir/rewriting.h"
#include "ir/walk.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes {
namespace {

using namespace ir;

/// Whether the node only leads from its first operand to a part or a view of it.
bool is_step(const Expr &expr) {
  using enum ExprKind;
  return llvm::is_contained({Member, Component, Index, Deref, AddressOf, Decay, Cast}, expr.kind);
}

/// A name or a number, with steps after it.
bool is_path(const Expr &expr) {
  return !expr.type->is_volatile && expr.kind != ExprKind::Call && expr.kind != ExprKind::Builtin &&
         (expr.operands.empty() || (is_step(expr) && llvm::all_of(expr.operands, is_path)));
}

bool is_listing(const Expr &expr) {
  return expr.kind == ExprKind::Aggregate ? llvm::all_of(expr.operands, is_listing) : is_path(expr);
}

bool is_accessor(const Expr &expr) {
  const bool is_operator = (expr.kind == ExprKind::Binary || expr.kind == ExprKind::Unary) &&
                           !modifies_operand(expr) && expr.op != Op::And && expr.op != Op::Or;
  return is_operator ? llvm::all_of(expr.operands, is_path) : is_listing(expr);
}

bool is_forwarder(const Expr &expr, const Function &function) {
  return (expr.kind == ExprKind::Call || expr.kind == ExprKind::Builtin) &&
         expr.operands.size() <= function.parameters.size() &&
         llvm::all_of(expr.operands, [](const Expr &operand) {
           return operand.kind == ExprKind::Variable || constant_value(operand);
         });
}

bool only_adds_const(const Expr &cast) {
  if (cast.kind != ExprKind::Cast || !is_pointer(cast.type) || !is_pointer(cast.operands[0].type))
    return false;
  const TypeRef &from = cast.operands[0].type;
  return same_type(
      cast.type,
      pointer_to(with_qualifiers(from->element, true, from->element->is_volatile), from->space));
}

/// Cancels what an expansion has brought together, such as `(&v)->x` and `(T){a, b}.x`.
void cancel_steps(Expr &expr) {
  if (expr.operands.empty())
    return;
  Expr &first = expr.operands[0];
  if (expr.kind == ExprKind::Deref) {
    while (only_adds_const(first))
      replace_with_operand(first, 0);
    if (first.kind == ExprKind::AddressOf)
      expr = Expr(std::move(first.operands[0]));
  } else if (expr.kind == ExprKind::Member && first.kind == ExprKind::Aggregate &&
             !first.type->record->is_union && !has_side_effects(first) &&
             first.operands.size() == first.type->record->fields.size()) {
    expr = Expr(std::move(first.operands[expr.index]));
  }
}

/// Follows a function as far as the constants among its arguments decide its way.
class Shortcut {
public:
  explicit Shortcut(const Expr &call) {
    for (const auto &[parameter, argument] : llvm::zip(call.function->parameters, call.operands))
      if (constant_value(argument))
        constants_[parameter] = argument;
    is_done_ = follow(call.function->body);
  }

  /// What it then returns, or else the one thing that it does.
  std::optional<Expr> outcome(const Function &function) && {
    if (is_lost_ || (!is_done_ && !is_void(function.result)))
      return std::nullopt;
    return std::move(result_);
  }

private:
  [[nodiscard]] Expr folded(Expr root) const {
    for_each_expr(root, [&](Expr &expr) {
      if (const auto known = constants_.find(expr.variable); known != constants_.end())
        expr = known->second;
      else if (const auto truth = expr.kind == ExprKind::Conditional
                                      ? constant_value(expr.operands[0])
                                      : std::nullopt)
        replace_with_operand(expr, *truth != 0 ? 1 : 2);
    });
    return root;
  }

  /// Returns whether the function has ended.
  bool follow(llvm::ArrayRef<Stmt> statements) {
    return llvm::any_of(statements, [&](const Stmt &stmt) { return follow(stmt); });
  }

  bool follow(const Stmt &stmt) {
    std::optional<Expr> value = stmt.expr ? std::optional(folded(*stmt.expr)) : std::nullopt;
    const auto number = [&] { return constant_value(*value); };
    switch (stmt.kind) {
    case StmtKind::Comment:
    case StmtKind::Case:
      return false;
    case StmtKind::Block:
      return follow(stmt.body);
    case StmtKind::If:
      return number() ? follow(number() != 0 ? stmt.body : stmt.otherwise) : lose();
    case StmtKind::Switch:
      return number() ? follow_case(stmt.body, number()) : lose();
    case StmtKind::Evaluate:
    case StmtKind::Return:
      if (value && (stmt.kind == StmtKind::Return || has_side_effects(*value))) {
        if (result_)
          return lose();
        result_ = std::move(value);
      }
      return stmt.kind == StmtKind::Return;
    default:
      return lose();
    }
  }

  bool follow_case(llvm::ArrayRef<Stmt> body, std::optional<std::int64_t> number) {
    const llvm::ArrayRef<Stmt> rest = body.drop_until([&](const Stmt &stmt) {
      return stmt.kind == StmtKind::Case && stmt.expr && constant_value(*stmt.expr) == number;
    });
    return rest.empty() ? lose() : follow(rest);
  }

  bool lose() { return is_lost_ = true; }

  llvm::DenseMap<const Variable *, Expr> constants_;
  std::optional<Expr> result_;
  bool is_lost_ = false;
  bool is_done_ = false;
};

/// Whether each argument would be evaluated as often, and in an order that it could be before.
bool can_take_arguments(const Expr &body, const Expr &call) {
  const bool reads_memory = any_expr(body, [](const Expr &part) {
    return part.kind == ExprKind::Deref || part.kind == ExprKind::Index;
  });
  for (const auto &[parameter, argument] : llvm::zip(call.function->parameters, call.operands)) {
    int uses = 0;
    bool is_addressed = false;
    for_each_expr(body, [&, own = parameter](const Expr &part) {
      uses += part.variable == own ? 1 : 0;
      is_addressed |= (part.kind == ExprKind::AddressOf || part.kind == ExprKind::Decay) &&
                      root_variable(part.operands[0]) == own;
    });
    const bool acts = has_side_effects(argument);
    if (is_addressed || (uses > 1 && !is_path(argument)) ||
        (acts && (uses != 1 || (reads_memory && call.operands.size() > 1))))
      return false;
  }
  return true;
}

/// `named` tells, for a function that has taken the name of a forwarder, whose that was.
void expand_call(Expr &call, bool takes_forwarders,
                 llvm::DenseMap<const Function *, const Function *> &named) {
  const Function &callee = *call.function;
  if (!callee.location.file || callee.location.is_authors() || callee.is_noinline)
    return;
  std::optional<Expr> body = Shortcut(call).outcome(callee);
  if (!body || !(is_accessor(*body) || (takes_forwarders && is_forwarder(*body, callee))) ||
      !can_take_arguments(*body, call) || is_void(body->type) != is_void(call.type))
    return;
  // The author knows the outer function by name, and not the one that it calls.
  if (body->kind == ExprKind::Call && call.location.is_authors() &&
      !body->function->location.is_authors()) {
    if (body->operands.size() != call.operands.size() ||
        named.try_emplace(body->function, &callee).first->second != &callee)
      return;
    body->function->name = callee.name;
  }
  for_each_expr(*body, [&](Expr &part) {
    const auto parameter = llvm::find(callee.parameters, part.variable);
    part.location = call.location;
    if (parameter != callee.parameters.end())
      part = call.operands[parameter - callee.parameters.begin()];
    else
      cancel_steps(part);
  });
  call = implicit_cast(std::move(*body), call.type);
}

void expand_calls(const Module &module, bool takes_forwarders) {
  llvm::DenseMap<const Function *, const Function *> named;
  for (Function *function : call_order(kernels(module)))
    for_each_expr(function->body, [&](Expr &expr) {
      if (expr.kind == ExprKind::Call)
        expand_call(expr, takes_forwarders, named);
      else
        cancel_steps(expr);
    });
}

}  // namespace

void expand_accessors(Module &module, Context & /*context*/) { expand_calls(module, false); }

void expand_forwarders(Module &module, Context & /*context*/) { expand_calls(module, true); }

}  // namespace cutocl::passes
