#include "passes/derived/split_vectors.h"

#include "ir/build.h"
#include "passes/derived/values.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes::derived {

using namespace ir;

namespace {

using Lanes = llvm::DenseMap<const Variable *, std::vector<Variable *>>;

/// The variable to which the statement does no more than assign, or null.
const Variable *assigned_by(const Stmt &stmt) {
  const bool assigns = stmt.kind == StmtKind::Evaluate && stmt.expr->kind == ExprKind::Assign &&
                       stmt.expr->op == Op::None;
  return assigns ? stmt.expr->operands[0].variable : nullptr;
}

VariableSet kept_whole(const Block &flat) {
  VariableSet whole;
  for (const Stmt &stmt : flat)
    add_addressed(stmt, whole);
  for_each_stmt(flat, [&](const Stmt &stmt) {
    for (const Stmt &start : stmt.init)
      analysis::add_mentions(start, whole);
    for_each_root(stmt, [&](const Expr &root) {
      for_each_expr(root, [&](const Expr &expr) {
        if (modifies_operand(expr) && expr.operands[0].variable != nullptr &&
            (&expr != &root || assigned_by(stmt) == nullptr))
          whole.insert(expr.operands[0].variable);
      });
    });
  });
  return whole;
}

/// Declares or sets the lanes, from a copy of the whole value.
Block set_lanes(Module &module, const std::vector<Variable *> &lanes, std::optional<Expr> value,
                bool declares) {
  Block steps;
  Variable *whole = nullptr;
  if (value) {
    whole = &new_local(module, "whole", unqualified(value->type));
    steps.push_back(declare(*whole, std::move(value)));
  }
  for (const auto &[number, lane] : llvm::enumerate(lanes))
    steps.push_back(whole == nullptr ? declare(*lane)
                    : declares       ? declare(*lane, component(use(*whole), number))
                               : evaluate(assign(use(*lane), component(use(*whole), number))));
  return steps;
}

void read_lanes(Expr &expr, const Lanes &split) {
  if (const auto found = split.find(expr.variable); found != split.end()) {
    std::vector<Expr> parts;
    for (Variable *lane : found->second)
      parts.push_back(use(*lane));
    expr = aggregate(unqualified(expr.type), std::move(parts));
  } else if (expr.kind == ExprKind::Component && split.contains(expr.operands[0].variable)) {
    expr = use(*split.find(expr.operands[0].variable)->second[expr.index]);
  } else {
    for (Expr &operand : expr.operands)
      read_lanes(operand, split);
  }
}

}  // namespace

void split_vectors(Module &module, Block &flat) {
  const VariableSet whole = kept_whole(flat);
  Lanes split;
  for (const Stmt &stmt : flat)
    if (const Variable *vector = stmt.variable; vector != nullptr && is_vector(vector->type) &&
                                                !vector->type->is_volatile &&
                                                !whole.contains(vector))
      for (const char letter : llvm::StringRef("xyzw").take_front(vector->type->count))
        split[vector].push_back(
            &new_local(module, vector->name + "_" + letter, vector->type->element));
  if (split.empty())
    return;
  rewrite_blocks(flat, [&](Block &block) {
    Block result;
    for (Stmt &stmt : block)
      if (const auto declared = split.find(stmt.variable); declared != split.end())
        append(result, set_lanes(module, declared->second, std::move(stmt.expr), true));
      else if (const auto set = split.find(assigned_by(stmt)); set != split.end())
        result.push_back(
            statement(StmtKind::Block, {},
                      set_lanes(module, set->second, std::move(stmt.expr->operands[1]), false)));
      else
        result.push_back(std::move(stmt));
    block = std::move(result);
  });
  for_each_stmt(
      flat, [&](Stmt &stmt) { for_each_root(stmt, [&](Expr &root) { read_lanes(root, split); }); });
}

}  // namespace cutocl::passes::derived
