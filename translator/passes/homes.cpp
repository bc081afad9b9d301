#include "passes/homes.h"

#include "ir/build.h"
#include "ir/walk.h"

#include <llvm/Support/MathExtras.h>

namespace cutocl::passes {

using namespace ir;

namespace {

bool needs_box(const Variable &variable) {
  return is_array(variable.type) || variable.alignment > alignment_of(variable.type);
}

}  // namespace

TypeRef holder_type(Module &module, const Variable &variable) {
  TypeRef type = assignable(variable.type);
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

}  // namespace cutocl::passes
