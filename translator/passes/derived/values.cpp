#include "passes/derived/values.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "passes/derived/flatten.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes::derived {

using namespace ir;

namespace {

constexpr size_t kLargestFormula = 40;  // in nodes

/// What a formula may be made of, besides constants and arithmetic.
struct Ingredients {
  llvm::function_ref<bool(const Variable &)> value_of, address_of;

  [[nodiscard]] bool make(const Expr &expr) const {
    switch (expr.kind) {
    case ExprKind::Variable:
      return expr.variable->storage == Storage::Private && !expr.type->is_volatile &&
             value_of(*expr.variable);
    case ExprKind::AddressOf:
    case ExprKind::Decay:
      return locate(expr.operands[0]);
    case ExprKind::Deref:
    case ExprKind::Index:
    case ExprKind::Call:
      return false;
    default:
      return !modifies_operand(expr) && traits_of(expr).effect <= Effect::Thread &&
             make_all(expr.operands);
    }
  }

  [[nodiscard]] bool make_all(llvm::ArrayRef<Expr> operands) const {
    return llvm::all_of(operands, [&](const Expr &operand) { return make(operand); });
  }

  [[nodiscard]] bool locate(const Expr &object) const {
    if (object.kind == ExprKind::Variable)
      return address_of(*object.variable);
    if (is_part(object))
      return locate(object.operands[0]) && make_all(llvm::ArrayRef(object.operands).drop_front());
    return is_lvalue(object) && make_all(object.operands);
  }
};

bool is_cheap(const Expr &formula) {
  size_t nodes = 0;
  // Real numbers could be contracted differently in their new places.
  return !any_expr(formula, [&](const Expr &expr) {
    const bool divides = expr.op == Op::Divide || expr.op == Op::Remainder;
    return ++nodes > kLargestFormula || (is_real(expr.type) && expr.kind == ExprKind::Binary) ||
           (divides && expr.operands[1].kind != ExprKind::Verbatim &&
            !constant_value(expr.operands[1]));
  });
}

/// Where a pointer has given way to the object's address, the object is used directly.
void cancel_addresses(Expr &expr) {
  if (expr.kind == ExprKind::Deref && expr.operands[0].kind == ExprKind::AddressOf)
    expr = deref(std::move(expr.operands[0]));
  else if (expr.kind == ExprKind::Index && expr.operands[0].kind == ExprKind::Decay)
    expr = index(std::move(expr.operands[0]), std::move(expr.operands[1]));
}

/// Of the plain functions, only the exponential is known to have no private memory.
bool may_have_arrays(Builtin builtin) {
  return is_plain(builtin) && !traits_of(builtin).name.ends_with("exp");
}

bool is_in_memory(const Variable &variable) { return variable.storage != Storage::Private; }

/// The variable that the statement does no more than declare or set, or null.
const Variable *target_of(const Stmt &stmt) {
  if (stmt.kind == StmtKind::Evaluate && modifies_operand(*stmt.expr))
    return stmt.expr->operands[0].variable;
  return stmt.variable;
}

}  // namespace

void rematerialise(Block &flat) {
  const VariableSet changed = changed_in(flat);
  VariableSet declared;
  llvm::DenseMap<const Variable *, Expr> formulas;
  const auto is_fixed = [&](const Variable &variable) { return !declared.contains(&variable); };
  const auto is_anything = [](const Variable &) { return true; };
  Block result;
  for (Stmt &original : flat) {
    Block single = list(std::move(original));
    for_each_expr(single, [&](Expr &expr) {
      if (const auto known = formulas.find(expr.variable); known != formulas.end())
        expr = known->second;
      else
        cancel_addresses(expr);
    });
    Stmt &stmt = single[0];
    if (stmt.kind == StmtKind::Declare && stmt.expr && !changed.contains(stmt.variable) &&
        !is_array(stmt.variable->type) && !stmt.variable->type->is_volatile &&
        is_cheap(*stmt.expr) && Ingredients{is_fixed, is_anything}.make(*stmt.expr)) {
      stmt.expr->is_implicit = false;  // its new places may convert otherwise
      formulas[stmt.variable] = std::move(*stmt.expr);
      continue;
    }
    if (stmt.kind == StmtKind::Declare)
      declared.insert(stmt.variable);
    result.push_back(std::move(stmt));
  }
  flat = std::move(result);
}

Common::Common(const Block &flat, const Jumps &jumps, const VariableSet &position)
    : position_(position), own_(position) {
  for (const Stmt &stmt : flat)
    if (stmt.kind == StmtKind::Declare) {
      const TypeRef &type = stmt.variable->type;
      const bool is_scalar = (is_arithmetic(type) || is_pointer(type)) && !type->is_volatile;
      (is_scalar ? common_ : own_).insert(stmt.variable);
    }
  const auto drop = [&](const Variable *variable) {
    if (common_.erase(variable))
      own_.insert(variable);
  };
  for (size_t known = 0; std::exchange(known, common_.size()) != common_.size();)
    for (const auto &[at, stmt] : llvm::enumerate(flat)) {
      if (meeting_of(stmt) != nullptr)
        continue;
      const bool is_declaration = stmt.kind == StmtKind::Declare;
      if (set_by(stmt) != nullptr && !jumps.may_be_skipped(at) &&
          (is_declaration ? !stmt.expr || includes(*stmt.expr)
                          : includes(stmt.expr->operands.back())))
        continue;
      drop(stmt.variable);
      llvm::for_each(changed_in(stmt), drop);
    }
}

bool Common::includes(const Expr &value) const {
  const auto is_shared = [&](const Variable &variable) { return !own_.contains(&variable); };
  return Ingredients{is_shared, is_in_memory}.make(value);
}

bool Common::is_formula(const Expr &value) const {
  const auto is_known = [&](const Variable &variable) {
    return !own_.contains(&variable) || position_.contains(&variable);
  };
  return is_cheap(value) && Ingredients{is_known, is_in_memory}.make(value);
}

const Variable *Common::set_by(const Stmt &stmt) const {
  const Variable *target = target_of(stmt);
  return common_.contains(target) ? target : nullptr;
}

// Threads never depend on each other between meetings, but they do share whatever private memory
// the code has.
bool is_independent(const Block &region) {
  bool has_memory = false;
  VariableSet addressed;
  for_each_stmt(region, [&](const Stmt &stmt) {
    has_memory |= stmt.variable != nullptr && contains(stmt.variable->type, TypeKind::Array);
  });
  for (const Stmt &stmt : region)
    add_addressed(stmt, addressed);
  return !has_memory && addressed.empty() && !any_expr(region, [](const Expr &expr) {
    if (expr.kind == ExprKind::Call)
      return llvm::any_of(expr.function->parameters,
                          [](const Variable *p) { return contains(p->type, TypeKind::Array); }) ||
             !is_independent(expr.function->body);
    return expr.type->is_volatile || may_have_arrays(expr.builtin) ||
           traits_of(expr).effect > Effect::Thread;
  });
}

void add_addressed(const Stmt &stmt, VariableSet &variables) {
  analysis::for_each_expr_within(stmt, [&](const Expr &expr) {
    if (expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay)
      if (const Variable *variable = root_variable(expr.operands[0]))
        variables.insert(variable);
  });
}

}  // namespace cutocl::passes::derived
