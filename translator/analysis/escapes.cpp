#include "analysis/escapes.h"

#include "ir/walk.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetOperations.h>

namespace cutocl::analysis {

using namespace ir;

/// Follows pointers through one function, whatever the order of its statements.
class Escapes::Tracer {
public:
  Tracer(Escapes &escapes, const Function &function, const Cycle &cycle)
      : escapes_(escapes), cycle_(cycle), pointees_(function.parameters.size()) {
    for_each_expr(function.body, [&](const Expr &expr) {
      if (expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay)
        addressed_.insert(root_variable(expr.operands[0]));
    });
    for (const auto &[parameter, pointee] : llvm::zip_equal(function.parameters, pointees_))
      store(*parameter, {&pointee});
    do {
      has_grown_ = false;
      for_each_stmt(function.body, [&](const Stmt &stmt) { trace(stmt); });
    } while (has_grown_);
  }

  [[nodiscard]] std::vector<Fate> fates() const {
    std::vector<Fate> fates;
    fates.reserve(pointees_.size());
    for (const Variable &pointee : pointees_)
      fates.push_back({escape_.kept.contains(&pointee), returned_.contains(&pointee)});
    return fates;
  }

  /// Without the objects that parameters point to.
  Escape own_variables() {
    for (const Variable &pointee : pointees_) {
      escape_.kept.erase(&pointee);
      for (auto &[pointer, objects] : escape_.held)
        objects.erase(&pointee);
    }
    return std::move(escape_);
  }

private:
  void keep(const VariableSet &objects) { llvm::set_union(escape_.kept, objects); }

  void store(const Variable &variable, const VariableSet &objects) {
    if (variable.storage == Storage::Private && is_pointer(variable.type) &&
        !addressed_.contains(&variable))
      has_grown_ |= llvm::set_union(escape_.held[&variable], objects);
    else
      keep(objects);
  }

  void trace(const Stmt &stmt) {
    for_each_root(stmt, [&](const Expr &root) {
      const VariableSet objects = pointed_to(root);
      if (stmt.kind == StmtKind::Declare)
        store(*stmt.variable, objects);
      else if (stmt.kind == StmtKind::Return)
        llvm::set_union(returned_, objects);
      else if (stmt.kind == StmtKind::Asm)
        keep(objects);
    });
  }

  /// The variables that the lvalue may be a part of.
  VariableSet owners_of(const Expr &lvalue) {
    if (lvalue.kind == ExprKind::Variable)
      return lvalue.variable->storage == Storage::Private ? VariableSet{lvalue.variable}
                                                          : VariableSet();
    if (!is_lvalue(lvalue) && !is_part(lvalue))
      return pointed_to(lvalue);
    if (lvalue.kind == ExprKind::Index)
      pointed_to(lvalue.operands[1]);
    if (lvalue.operands.empty())
      return {};
    return is_part(lvalue) ? owners_of(lvalue.operands[0]) : pointed_to(lvalue.operands[0]);
  }

  /// The variables that the value may point into, other than those that are kept anyway.
  VariableSet pointed_to(const Expr &expr) {
    if (expr.kind == ExprKind::Variable)
      return escape_.held.lookup(expr.variable);
    if (expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay)
      return owners_of(expr.operands[0]);
    if (expr.kind == ExprKind::Call)
      return returned_by(expr);
    if (is_lvalue(expr) || is_part(expr)) {
      owners_of(expr);
      return {};
    }
    VariableSet objects;
    for (const Expr &operand : expr.operands)
      llvm::set_union(objects, pointed_to(operand));
    const bool hides = expr.kind == ExprKind::Cast && is_integer(expr.type) && !is_bool(expr.type);
    if (expr.kind == ExprKind::Assign && expr.operands[0].kind == ExprKind::Variable)
      store(*expr.operands[0].variable, objects);
    else if (hides || expr.kind == ExprKind::Assign || expr.kind == ExprKind::Aggregate)
      keep(objects);
    return is_pointer(expr.type) ? objects : VariableSet();
  }

  VariableSet returned_by(const Expr &call) {
    const bool is_recursive = llvm::is_contained(cycle_, call.function);
    VariableSet returned;
    for (const auto &[position, argument] : llvm::enumerate(call.operands)) {
      const VariableSet objects = pointed_to(argument);
      if (objects.empty())
        continue;
      if (is_recursive || escapes_.fates_in(*call.function)[position].is_kept)
        keep(objects);
      else if (escapes_.fates_in(*call.function)[position].is_returned)
        llvm::set_union(returned, objects);
    }
    return returned;
  }

  Escapes &escapes_;
  const Cycle &cycle_;
  const std::vector<Variable> pointees_;  // stand for what each parameter first points to
  Escape escape_;
  VariableSet addressed_, returned_;
  bool has_grown_ = false;
};

const std::vector<Escapes::Fate> &Escapes::fates_in(const Function &function) {
  if (const auto known = fates_.find(&function); known != fates_.end())
    return known->second;
  std::vector<Fate> fates = Tracer(*this, function, {}).fates();
  return fates_[&function] = std::move(fates);
}

Escape Escapes::in(const Function &function, const Cycle &cycle) {
  return Tracer(*this, function, cycle).own_variables();
}

}  // namespace cutocl::analysis
