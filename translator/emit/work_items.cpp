#include "emit/work_items.h"

#include <array>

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

}  // namespace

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
