#include "passes/verify.h"

#include "diagnostics/diagnostics.h"
#include "ir/builtins.h"
#include "ir/rewriting.h"
#include "ir/walk.h"

#include <algorithm>
#include <unordered_set>

namespace cutocl::passes {
namespace {

using namespace ir;

std::optional<size_t> operand_count(const Expr &expr) {
  switch (expr.kind) {
  case ExprKind::Unary:
  case ExprKind::Cast:
  case ExprKind::Decay:
  case ExprKind::AddressOf:
  case ExprKind::Deref:
  case ExprKind::Member:
  case ExprKind::Component:
    return 1;
  case ExprKind::Binary:
  case ExprKind::Assign:
  case ExprKind::Index:
    return 2;
  case ExprKind::Conditional:
    return 3;
  case ExprKind::Call:
    return expr.function->parameters.size();
  case ExprKind::Builtin:
  case ExprKind::Aggregate:
    return std::nullopt;
  default:
    return 0;
  }
}

bool has_unknown_space(const TypeRef &type) {
  return type->element &&
         ((is_pointer(type) && type->space == Space::Unknown) || has_unknown_space(type->element));
}

bool is_scalar(const TypeRef &type) { return is_arithmetic(type) || is_pointer(type); }

/// Like `same_type`, but a pointee's qualifiers may differ: the compiler of the output checks
/// those.
bool agree(const TypeRef &a, const TypeRef &b) {
  if (a->kind != b->kind || a->record != b->record || a->space != b->space)
    return false;
  return !a->element || (agree(a->element, b->element) &&
                         (a->count == b->count || a->count == 0 || b->count == 0));
}

bool binary_types_agree(const Expr &expr) {
  const TypeRef &left = expr.operands[0].type;
  const TypeRef &right = expr.operands[1].type;
  if (expr.op == Op::Comma)
    return agree(expr.type, right);
  if (expr.op == Op::And || expr.op == Op::Or)
    return is_scalar(left) && is_scalar(right);
  if (expr.op == Op::ShiftLeft || expr.op == Op::ShiftRight ||
      (is_pointer(left) && !is_pointer(right)))
    return is_integer(right) && agree(expr.type, left);
  return agree(left, right) && (is_bool(expr.type) || is_pointer(left) || agree(expr.type, left));
}

bool types_agree(const Expr &expr) {
  const auto type_of = [&](size_t i) -> const TypeRef & { return expr.operands[i].type; };
  switch (expr.kind) {
  case ExprKind::Variable:
    return agree(expr.type, expr.variable->type);
  case ExprKind::Binary:
    return binary_types_agree(expr);
  case ExprKind::Assign:
    return expr.op != Op::None || agree(type_of(0), type_of(1));
  case ExprKind::Conditional:
    return is_scalar(type_of(0)) && agree(type_of(1), type_of(2)) && agree(expr.type, type_of(1));
  case ExprKind::Decay:
    return is_array(type_of(0)) && is_pointer(expr.type);
  case ExprKind::AddressOf:
    return is_pointer(expr.type) && agree(expr.type->element, type_of(0));
  case ExprKind::Deref:
    return is_pointer(type_of(0)) && agree(expr.type, type_of(0)->element);
  case ExprKind::Index:
    return type_of(0)->element && is_integer(type_of(1)) && agree(expr.type, type_of(0)->element);
  case ExprKind::Member:
    return is_record(type_of(0)) && expr.index < type_of(0)->record->fields.size() &&
           agree(expr.type, type_of(0)->record->fields[expr.index].type);
  case ExprKind::Component:
    return is_vector(type_of(0)) && expr.index < type_of(0)->count;
  case ExprKind::Call:
    return agree(expr.type, expr.function->result) &&
           std::ranges::equal(expr.operands, expr.function->parameters, agree, &Expr::type,
                              &Variable::type);
  default:
    return true;
  }
}

class Verifier {
public:
  Verifier(const Function &function, Stage stage, std::string_view after)
      : function_(function), stage_(stage), after_(after),
        visible_(function.parameters.begin(), function.parameters.end()) {}

  void run() {
    for_each_stmt(function_.body, [&](const Stmt &stmt) {
      if (stmt.kind == StmtKind::Label)
        labels_.insert(stmt.text);
    });
    check_scope(function_.body);
  }

private:
  void require(bool holds, const Location &location, std::string_view fault) const {
    if (!holds)
      throw InternalError(location.file ? location : function_.location,
                          std::string(fault) + " in '" + function_.name + "' after " +
                              std::string(after_));
  }

  void check(const Expr &expr) const {
    const Location &here = expr.location;
    require(expr.type != nullptr, here, "an expression has no type");
    require(operand_count(expr).value_or(expr.operands.size()) == expr.operands.size(), here,
            "an expression has the wrong number of operands");
    if (!types_agree(expr))
      require(false, here,
              "types disagree in an expression of kind " +
                  std::to_string(static_cast<int>(expr.kind)));
    require((expr.kind == ExprKind::Builtin) == (expr.builtin != Builtin::None) &&
                expr.effect == traits_of(expr).effect,
            here, "an expression disagrees with its built-in's row");
    require(!modifies_operand(expr) || is_lvalue(expr.operands[0]), here, "a value is assigned to");
    require(stage_ < Stage::SpacesKnown || !has_unknown_space(expr.type), here,
            "a pointer has no address space");
    if (expr.kind != ExprKind::Variable || visible_.contains(expr.variable))
      return;
    const Storage storage = expr.variable->storage;
    require(storage == Storage::Table || (storage != Storage::Private && stage_ < Stage::Hoisted),
            here, "'" + expr.variable->name + "' is used where it is not declared");
  }

  void check(const Stmt &stmt, std::vector<const Variable *> &declared) {
    const Location &here = stmt.location;
    if (stmt.kind == StmtKind::Declare) {
      if (visible_.insert(stmt.variable).second)
        declared.push_back(stmt.variable);
      require(!stmt.expr || agree(stmt.expr->type, stmt.variable->type), here,
              "a variable's value has another type");
    } else if (stmt.kind == StmtKind::Return) {
      require(stmt.expr ? agree(stmt.expr->type, function_.result) : is_void(function_.result),
              here, "a returned value has another type");
    } else if (stmt.kind == StmtKind::Goto) {
      require(labels_.contains(stmt.text), here, "a goto has no label");
    }
    std::vector<const Variable *> counters;
    check(stmt.init, counters);
    for_each_root(stmt, [&](const Expr &root) {
      for_each_expr(root, [&](const Expr &expr) { check(expr); });
    });
    for (const Block *block : {&stmt.body, &stmt.otherwise})
      if (stmt.kind == StmtKind::Variant)
        check(*block, declared);
      else
        check_scope(*block);
    forget(counters);
  }

  void check(const Block &block, std::vector<const Variable *> &declared) {
    for (const Stmt &stmt : block)
      check(stmt, declared);
  }

  void check_scope(const Block &block) {
    std::vector<const Variable *> declared;
    check(block, declared);
    forget(declared);
  }

  void forget(const std::vector<const Variable *> &variables) {
    for (const Variable *variable : variables)
      visible_.erase(variable);
  }

  const Function &function_;
  Stage stage_;
  std::string_view after_;
  VariableSet visible_;
  std::unordered_set<std::string> labels_;
};

}  // namespace

void verify(const Module &module, Stage stage, std::string_view after) {
  for (const Function *function : callers_first(module))
    Verifier(*function, stage, after).run();
}

}  // namespace cutocl::passes
