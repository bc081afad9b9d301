#include "passes/derived/storage.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "passes/derived/values.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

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

bool needs_box(const Variable &variable) {
  return is_array(variable.type) || variable.alignment > alignment_of(variable.type);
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

TypeRef holder_type(Module &module, const Variable &variable) {
  Type plain = *without_const(variable.type);
  plain.is_restrict = false;
  TypeRef type = std::make_shared<const Type>(std::move(plain));
  if (!needs_box(variable))
    return type;
  const std::uint64_t alignment = std::max(variable.alignment, alignment_of(type));
  return record_type(module.add(Record{.name = variable.name + "_box",
                                       .fields = {{.name = "value", .type = type}},
                                       .size = llvm::alignTo(size_of(type), alignment),
                                       .alignment = alignment}));
}

TypeRef struct_of(Module &module, std::string name, const std::vector<Variable *> &variables) {
  Record record{.name = std::move(name)};
  for (const Variable *variable : variables) {
    const TypeRef type = holder_type(module, *variable);
    const std::uint64_t offset = llvm::alignTo(record.size, alignment_of(type));
    record.fields.push_back({.name = variable->name, .type = type, .offset = offset});
    record.size = offset + size_of(type);
    record.alignment = std::max(record.alignment, alignment_of(type));
  }
  if (variables.empty())
    record.fields.push_back({.name = "nothing", .type = scalar_type(TypeKind::UChar)});
  record.size = llvm::alignTo(std::max<std::uint64_t>(record.size, 1), record.alignment);
  return record_type(module.add(std::move(record)));
}

void relocate(Block &block, const Homes &homes) {
  for_each_expr(block, [&](Expr &expr) {
    if (const auto home = homes.find(expr.variable); home != homes.end())
      expr = needs_box(*expr.variable) ? member(home->second, 0) : home->second;
  });
  for_each_stmt(block, [&](Stmt &stmt) {
    const auto home = homes.find(stmt.variable);
    if (home == homes.end())
      return;
    if (stmt.expr && needs_box(*stmt.variable))
      stmt.expr = aggregate(home->second.type, list(std::move(*stmt.expr)));
    stmt = stmt.expr ? evaluate(assign(home->second, std::move(*stmt.expr))) : Stmt();
  });
}

}  // namespace cutocl::passes::derived
