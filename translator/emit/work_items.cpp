#include "emit/work_items.h"

#include "emit/namer.h"
#include "ir/build.h"
#include "ir/walk.h"

#include <array>
#include <map>

namespace cutocl::emit {
namespace {

using ir::WorkItem;

std::string call_for_dimension(const std::string &function, unsigned dimension) {
  return function + "(" + std::to_string(dimension) + ")";
}

bool is_item(const ir::Expr &expr, WorkItem item, unsigned dimension) {
  return expr.kind == ir::ExprKind::WorkItem && expr.work_item == item && expr.index == dimension;
}

/// Whether the expression is `op` of two operands that pass the tests, in either order.
template <class First, class Second>
bool joins(const ir::Expr &expr, ir::Op op, const First &first, const Second &second) {
  return expr.kind == ir::ExprKind::Binary && expr.op == op &&
         ((first(expr.operands[0]) && second(expr.operands[1])) ||
          (first(expr.operands[1]) && second(expr.operands[0])));
}

bool is_times_block_size(const ir::Expr &expr, WorkItem item, unsigned dimension) {
  return joins(
      expr, ir::Op::Multiply, [&](const ir::Expr &e) { return is_item(e, item, dimension); },
      [&](const ir::Expr &e) { return is_item(e, WorkItem::BlockSize, dimension); });
}

/// Visits each index and size that is no part of a place in the whole grid, with its user.
template <class Visit> void for_each_item(ir::Block &body, const Visit &visit) {
  const auto descend = [&](const auto &self, ir::Expr &expr, const ir::Expr &user) -> void {
    if (expr.kind == ir::ExprKind::WorkItem)
      visit(expr, user);
    else if (!whole_grid_call(expr))
      for (ir::Expr &operand : expr.operands)
        self(self, operand, expr);
  };
  ir::for_each_stmt(body, [&](ir::Stmt &stmt) {
    ir::for_each_root(stmt, [&](ir::Expr &root) { descend(descend, root, root); });
  });
}

bool needs_cast(const ir::Expr &user) {
  const bool compares = user.op >= ir::Op::Less && user.op <= ir::Op::NotEqual;
  return user.op != ir::Op::None && !(compares && ir::constant_value(user.operands[1]));
}

void name_work_items_in(ir::Function &function, ir::Module &module) {
  // In the order of ir::WorkItem.
  constexpr std::array kStems = {"t", "b", "block_dim_", "grid_dim_"};
  using Key = std::pair<WorkItem, unsigned>;
  std::map<Key, int> casts;
  for_each_item(function.body, [&](const ir::Expr &item, const ir::Expr &user) {
    casts[{item.work_item, item.index}] += needs_cast(user) ? 1 : 0;
  });
  std::map<Key, ir::Variable *> variables;
  ir::Block declarations;
  for (const auto &[key, count] : casts)
    if (count > 1) {
      const ir::Expr item = ir::work_item(key.first, key.second);
      variables[key] = &module.add(
          ir::Variable{kStems.at(static_cast<size_t>(key.first)) + lane_name(key.second),
                       ir::with_qualifiers(item.type, true, false)});
      declarations.push_back(ir::declare(*variables[key], item));
    }
  for_each_item(function.body, [&](ir::Expr &item, const ir::Expr & /*user*/) {
    if (const auto found = variables.find({item.work_item, item.index}); found != variables.end()) {
      const ir::MacroPart *mark = item.macro;
      item = ir::use(*found->second);
      item.macro = mark;
    }
  });
  const auto first = std::ranges::find_if(function.body, [](const ir::Stmt &stmt) {
    return stmt.kind != ir::StmtKind::Declare || stmt.variable->storage != ir::Storage::Shared;
  });
  function.body.insert(first, declarations.begin(), declarations.end());
}

}  // namespace

void name_work_items(ir::Module &module) {
  for (ir::Function *function : ir::call_order(ir::kernels(module)))
    name_work_items_in(*function, module);
}

std::string work_item_call(const ir::Expr &item) {
  // In the order of ir::WorkItem.
  constexpr std::array kFunctions = {"get_local_id", "get_group_id", "get_local_size",
                                     "get_num_groups"};
  return call_for_dimension(kFunctions.at(static_cast<size_t>(item.work_item)), item.index);
}

std::optional<std::string> whole_grid_call(const ir::Expr &expr) {
  for (unsigned dimension = 0; dimension < 3; ++dimension) {
    if (is_times_block_size(expr, WorkItem::GridSize, dimension))
      return call_for_dimension("get_global_size", dimension);
    if (joins(
            expr, ir::Op::Add,
            [&](const ir::Expr &e) { return is_item(e, WorkItem::ThreadIndex, dimension); },
            [&](const ir::Expr &e) {
              return is_times_block_size(e, WorkItem::BlockIndex, dimension);
            }))
      return call_for_dimension("get_global_id", dimension);
  }
  return std::nullopt;
}

}  // namespace cutocl::emit
