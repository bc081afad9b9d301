// A write makes no choice if all paths through its object's scope have it, as after a declaration.
#include "analysis/pointer_choices.h"

#include "analysis/syntax.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetOperations.h>

namespace cutocl::analysis {

using namespace ir;

namespace {

bool holds_private_pointer(const TypeRef &type) {
  if (is_record(type))
    return llvm::any_of(type->record->fields,
                        [](const Field &field) { return holds_private_pointer(field.type); });
  if (is_array(type))
    return holds_private_pointer(type->element);
  return is_pointer(type) && type->space == Space::Private;
}

bool takes_address(const Expr &expr) {
  return expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay;
}

bool picks_pointer(const Expr &expr) {
  return (expr.kind == ExprKind::Conditional ||
          (expr.kind == ExprKind::Index && !constant_value(expr.operands[1])) ||
          (expr.kind == ExprKind::Cast && is_integer(expr.operands[0].type))) &&
         holds_private_pointer(expr.type);
}

}  // namespace

class PointerChoices::Walker {
public:
  Walker(PointerChoices &choices, const Function &function) : choices_(choices) {
    for_each_stmt(function.body, [&](const Stmt &stmt) {
      has_labels_ |= stmt.kind == StmtKind::Label;
      returns_early_ |= stmt.kind == StmtKind::Return && &stmt != &function.body.back();
    });
    summary.chooses = returns_early_ && holds_private_pointer(function.result);
    Region whole = {.is_whole = true};
    whole.declared.insert(function.parameters.begin(), function.parameters.end());
    walk(function.body, whole);
  }

  Summary summary;

private:
  /// The function, or a branch or a loop's body.
  struct Region {
    bool is_whole = false;
    VariableSet declared;
  };

  /// `root` is null for an object behind a pointer.
  void note_write(const Variable *root, const Region &region) {
    summary.stores_for_caller |= root == nullptr;
    summary.chooses |= has_labels_ || (root != nullptr ? !region.declared.contains(root)
                                                       : !region.is_whole || returns_early_);
  }

  void note_call(const Expr &call, const Region &region) {
    const Summary callee = choices_.summary_of(*call.function);
    summary.chooses |= callee.chooses;
    for (const Expr &argument : call.operands)
      if (callee.stores_for_caller && is_pointer(argument.type) &&
          !argument.type->element->is_const && holds_private_pointer(argument.type->element))
        note_write(takes_address(argument) ? root_variable(argument.operands[0]) : nullptr, region);
  }

  void walk(const Expr &expr, const Region &region) {
    summary.chooses |= picks_pointer(expr);
    if (modifies_operand(expr) && holds_private_pointer(expr.operands[0].type))
      note_write(root_variable(expr.operands[0]), region);
    if (expr.kind == ExprKind::Call)
      note_call(expr, region);
    const Region branch;
    for (const auto &[position, operand] : llvm::enumerate(expr.operands))
      walk(operand, position > 0 && is_short_circuit(expr) ? branch : region);
  }

  void walk(const Block &block, Region &region) {
    for (const Stmt &stmt : block) {
      walk(stmt.init, region);
      if (stmt.kind == StmtKind::Declare)
        region.declared.insert(stmt.variable);
      Region first, second;
      for_each_root(stmt, [&](const Expr &root) { walk(root, is_loop(stmt) ? first : region); });
      const bool always_runs = stmt.kind == StmtKind::Block || stmt.kind == StmtKind::Variant;
      walk(stmt.body, always_runs ? region : first);
      walk(stmt.otherwise, always_runs ? region : second);
    }
  }

  PointerChoices &choices_;
  bool has_labels_ = false, returns_early_ = false;
};

PointerChoices::Summary PointerChoices::summary_of(const Function &function) {
  if (const auto known = summaries_.find(&function); known != summaries_.end())
    return known->second;
  const Summary summary = Walker(*this, function).summary;
  return summaries_[&function] = summary;
}

VariableSet PointerChoices::candidates_in(const Function &function) {
  if (!summary_of(function).chooses)
    return {};
  Escape escape = escapes_.in(function, {});
  VariableSet candidates = std::move(escape.kept);
  for (const auto &[pointer, objects] : escape.held)
    llvm::set_union(candidates, objects);
  for_each_expr(function.body, [&](const Expr &user) {
    if (picks_pointer(user) || (user.kind == ExprKind::Call && summary_of(*user.function).chooses))
      for_each_expr(user, [&](const Expr &expr) {
        const Variable *root = takes_address(expr) ? root_variable(expr.operands[0]) : nullptr;
        if (root != nullptr && root->storage == Storage::Private)
          candidates.insert(root);
      });
  });
  return candidates;
}

}  // namespace cutocl::analysis
