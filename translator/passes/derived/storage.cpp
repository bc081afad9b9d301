#include "passes/derived/storage.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "passes/derived/values.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes::derived {

using namespace ir;

namespace {

bool holds_private_pointer(const TypeRef &type) {
  const TypeRef &element = innermost_element(type);
  if (is_record(element))
    return llvm::any_of(element->record->fields,
                        [](const Field &field) { return holds_private_pointer(field.type); });
  return is_pointer(element) && element->space == Space::Private;
}

/// Whether the node turns a private address into something else, or stores it in other memory.
bool hides_address(const Expr &expr) {
  if (expr.kind == ExprKind::Assign)
    return holds_private_pointer(expr.type) &&
           analysis::space_of(expr.operands[0]) != Space::Private;
  const bool converts = expr.kind == ExprKind::Cast ||
                        (expr.kind == ExprKind::Builtin && traits_of(expr).effect == Effect::Pure);
  return converts && !holds_private_pointer(expr.type) && !is_bool(expr.type) &&
         llvm::any_of(expr.operands, [](const Expr &e) { return holds_private_pointer(e.type); });
}

}  // namespace

std::vector<Variable *> lasting_variables(const std::vector<analysis::Statements> &stretches,
                                          const std::vector<Function *> &callees) {
  std::vector<Variable *> declared;
  llvm::DenseMap<const Variable *, size_t> stretch_of;
  VariableSet lasting, addressed;
  bool addresses_last = llvm::any_of(
      callees, [](const Function *callee) { return any_expr(callee->body, hides_address); });
  for (const auto &[number, stretch] : llvm::enumerate(stretches)) {
    VariableSet mentioned;
    for (const Stmt &stmt : stretch) {
      if (stmt.kind == StmtKind::Declare) {
        declared.push_back(stmt.variable);
        mentioned.insert(stmt.variable);
      }
      analysis::add_mentions(stmt, mentioned);
      add_addressed(stmt, addressed);
      addresses_last |= analysis::any_expr_within(stmt, hides_address);
    }
    for (const Variable *variable : mentioned)
      if (!stretch_of.try_emplace(variable, number).second)
        lasting.insert(variable);
  }
  addresses_last |= llvm::any_of(declared, [&](const Variable *variable) {
    return (lasting.contains(variable) || addressed.contains(variable)) &&
           holds_private_pointer(variable->type);
  });
  llvm::erase_if(declared, [&](const Variable *variable) {
    return !lasting.contains(variable) && !(addresses_last && addressed.contains(variable));
  });
  return declared;
}

}  // namespace cutocl::passes::derived
