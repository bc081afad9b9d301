#include "passes/common/string_tables.h"

#include "ir/build.h"
#include "ir/rewriting.h"
#include "ir/walk.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes {
namespace {

using namespace ir;

/// Places in a table are counted in pointers, so packed records are left alone.
constexpr std::int64_t kPointerBytes = 8;

bool is_string_table(const Variable *table) {
  if (table == nullptr || table->storage != Storage::Table || !table->initializer)
    return false;
  const auto has = [&](ExprKind kind) {
    return any_expr(*table->initializer, [&](const Expr &expr) { return expr.kind == kind; });
  };
  return contains(table->type, TypeKind::Pointer) && has(ExprKind::String) &&
         !has(ExprKind::Variable) && !any_expr(*table->initializer, [](const Expr &expr) {
           return is_record(expr.type) &&
                  (expr.type->record->is_packed || expr.type->record->is_union);
         });
}

/// Finds the reads of each table's pointers, and the tables that are used in other ways.
struct TableUses {
  void add(Expr &expr, bool is_read) {
    Variable *table = is_lvalue(expr) ? root_variable(expr) : nullptr;
    if (!is_string_table(table)) {
      for (Expr &operand : expr.operands)
        add(operand, expr.kind != ExprKind::AddressOf && expr.kind != ExprKind::Decay);
      return;
    }
    for (Expr *part = &expr; is_part(*part); part = part->operands.data())
      if (part->kind == ExprKind::Index)
        add(part->operands[1], true);
    std::vector<Expr *> &known = reads[table];
    if (is_read && is_pointer(expr.type) && (known.empty() || same_type(known[0]->type, expr.type)))
      known.push_back(&expr);
    else if (contains(expr.type, TypeKind::Pointer))
      escaping.insert(table);
  }

  llvm::MapVector<Variable *, std::vector<Expr *>> reads;
  VariableSet escaping;
};

/// Makes a case of each pointer in the value, and leaves null in its place.
void take_pointers(Expr &value, std::int64_t offset, const TypeRef &result, Block &cases) {
  if (is_pointer(value.type) && value.kind != ExprKind::Null)
    append(cases,
           list(statement(StmtKind::Case, integer(offset / kPointerBytes)),
                statement(StmtKind::Return, cast(std::exchange(value, null(value.type)), result))));
  if (value.kind != ExprKind::Aggregate || !contains(value.type, TypeKind::Pointer))
    return;
  std::vector<std::uint64_t> offsets;
  for (size_t i = 0; is_array(value.type) && i < value.operands.size(); ++i)
    offsets.push_back(i * size_of(value.type->element));
  if (is_record(value.type))
    for (const Field &field : value.type->record->fields)
      if (!field.is_padding)
        offsets.push_back(field.offset);
  for (auto [part, start] : llvm::zip(value.operands, offsets))
    take_pointers(part, offset + static_cast<std::int64_t>(start), result, cases);
}

Expr place_of(Expr lvalue) {
  if (!is_part(lvalue))
    return integer(0);
  const auto pointers = [](std::uint64_t bytes) {
    return integer(static_cast<std::int64_t>(bytes) / kPointerBytes);
  };
  Expr step = lvalue.kind == ExprKind::Member
                  ? pointers(lvalue.operands[0].type->record->fields[lvalue.index].offset)
                  : implicit_cast(std::move(lvalue.operands[1]), scalar_type(TypeKind::Int));
  if (lvalue.kind == ExprKind::Index && !is_pointer(lvalue.type))
    step = binary(Op::Multiply, std::move(step), pointers(size_of(lvalue.type)));
  Expr start = place_of(std::move(lvalue.operands[0]));
  if (constant_value(start) == 0 || constant_value(step) == 0)
    return constant_value(start) == 0 ? step : start;
  return binary(Op::Add, std::move(start), std::move(step));
}

Function &lookup_for(Module &module, Variable &table, const TypeRef &result) {
  Variable &place = new_local(module, "place", scalar_type(TypeKind::Int));
  Block cases;
  take_pointers(*table.initializer, 0, result, cases);
  return module.add(Function{.name = table.name + "_text",
                             .source_name = table.name,
                             .result = result,
                             .parameters = {&place},
                             .body = list(statement(StmtKind::Switch, use(place), std::move(cases)),
                                          statement(StmtKind::Return, null(result))),
                             .location = table.location});
}

}  // namespace

void replace_string_tables(Module &module, Context & /*context*/) {
  TableUses uses;
  for (Function *function : call_order(kernels(module)))
    for_each_stmt(function->body, [&](Stmt &stmt) {
      for_each_root(stmt, [&](Expr &root) { uses.add(root, true); });
    });
  for (const auto &variable : module.variables)
    for (const Relocation &relocation : variable->relocations)
      uses.escaping.insert(relocation.target);
  llvm::DenseMap<const Expr *, Function *> lookups;
  for (auto &[table, reads] : uses.reads)
    if (!uses.escaping.contains(table) && !reads.empty()) {
      Function &lookup = lookup_for(module, *table, unqualified(reads[0]->type));
      for (const Expr *read : reads)
        lookups[read] = &lookup;
    }
  // A read may stand in another's index, and must be replaced before that moves.
  for (Function *function :
       lookups.empty() ? std::vector<Function *>() : call_order(kernels(module)))
    for_each_expr(function->body, [&](Expr &expr) {
      if (Function *lookup = lookups.lookup(&expr)) {
        lookups.erase(&expr);
        expr = call(*lookup, list(place_of(std::move(expr))));
      }
    });
}

}  // namespace cutocl::passes
