#include "passes/common/warp/fuse_reductions.h"

#include "analysis/rehearsal/lanes.h"
#include "analysis/syntax.h"
#include "ir/build.h"
#include "ir/builtins.h"

#include <bit>

namespace cutocl::passes::warp {

using namespace analysis;
using namespace ir;

namespace {

constexpr std::int64_t kLeastFirstOffset = 4;  // shorter reductions gain nothing

/// `value = combine(value, shuffle(mask, value, offset, width))`
struct Step {
  const Expr *value;
  const Expr *shuffle;
  std::string combine;  // a macro of runtime/device

  [[nodiscard]] const Expr &mask() const { return shuffle->operands[0]; }
  [[nodiscard]] const Expr &offset() const { return without_casts(shuffle->operands[2]); }
  [[nodiscard]] const Expr &width() const { return shuffle->operands[3]; }
  [[nodiscard]] bool goes_down() const { return shuffle->builtin == Builtin::ShuffleDown; }

  [[nodiscard]] bool is_like(const Step &other) const {
    return combine == other.combine && shuffle->builtin == other.shuffle->builtin &&
           same_expr(*value, *other.value) && same_expr(mask(), other.mask()) &&
           same_expr(width(), other.width());
  }
};

std::string combiner(const Expr &expr) {
  if (expr.op == Op::Add)
    return "CUTOCL_SUM";
  if (expr.effect == Effect::Pure && traits_of(expr).operation == Operation::Min)
    return "CUTOCL_MIN";
  if (expr.effect == Effect::Pure && traits_of(expr).operation == Operation::Max)
    return "CUTOCL_MAX";
  return "";
}

std::optional<Step> match_step(const Stmt &stmt) {
  if (stmt.kind != StmtKind::Evaluate || stmt.expr->kind != ExprKind::Assign)
    return std::nullopt;
  const Expr &value = stmt.expr->operands[0];
  const Expr &combination = stmt.expr->op == Op::None ? stmt.expr->operands[1] : *stmt.expr;
  std::string combine = combiner(combination);
  if (combine.empty() || !is_harmless(value))
    return std::nullopt;
  const bool is_swapped = same_expr(combination.operands[1], value);
  const Expr &shuffle = combination.operands[is_swapped ? 0 : 1];
  if ((shuffle.builtin != Builtin::ShuffleDown && shuffle.builtin != Builtin::ShuffleXor) ||
      !same_expr(combination.operands[is_swapped ? 1 : 0], value) ||

      !same_expr(shuffle.operands[1], value))
    return std::nullopt;
  Step step{&value, &shuffle, std::move(combine)};
  const auto reads_value = [&](const Expr &e) { return e.variable == root_variable(value); };
  if (!constant_value(step.width()) || !is_harmless(step.mask()) ||
      any_expr(step.mask(), reads_value))
    return std::nullopt;
  return step;
}

std::optional<Stmt> fused(const Step &step, std::int64_t first_offset, const Stmt &original) {
  const auto width = static_cast<std::uint64_t>(*constant_value(step.width()));
  if (first_offset < kLeastFirstOffset || !std::has_single_bit(std::uint64_t(first_offset)) ||
      !std::has_single_bit(width) || width > kWarpSize || std::uint64_t(first_offset) >= width)
    return std::nullopt;
  const TypeRef type = unqualified(step.value->type);
  const TypeRef integer_type = scalar_type(TypeKind::Int);
  Expr reduction =
      builtin(step.goes_down() ? Builtin::ShuffleReduceDown : Builtin::ShuffleReduceXor, type,
              list(step.mask(), *step.value, verbatim(step.combine, integer_type),
                   integer(first_offset), step.width()));
  reduction.location = step.shuffle->location;
  Stmt result = evaluate(assign(*step.value, std::move(reduction)));
  result.comments = original.comments;
  return result;
}

bool halves(const Expr &step, const Variable *counter) {
  if (step.kind != ExprKind::Assign || step.operands[0].variable != counter)
    return false;
  const Expr &change = step.op == Op::None ? step.operands[1] : step;
  return ((change.op == Op::Divide && constant_value(change.operands[1]) == 2) ||
          (change.op == Op::ShiftRight && constant_value(change.operands[1]) == 1)) &&
         change.operands[0].variable == counter;
}

bool is_positive_test(const Expr &test, const Variable *counter) {
  if (test.kind != ExprKind::Binary)
    return without_casts(test).variable == counter;
  const auto bound = constant_value(test.operands[1]);
  return without_casts(test.operands[0]).variable == counter &&
         (test.op == Op::GreaterEqual
              ? bound == 1
              : bound == 0 && (test.op == Op::Greater || test.op == Op::NotEqual));
}

std::optional<Stmt> fuse_loop(const Stmt &loop) {
  if (loop.kind != StmtKind::For || loop.init.size() != 1 || loop.body.size() != 1 || !loop.expr ||
      !loop.step || loop.init[0].kind != StmtKind::Declare || !loop.init[0].expr)
    return std::nullopt;
  const Variable *counter = loop.init[0].variable;
  const std::optional<Step> step = match_step(loop.body[0]);
  if (!step || step->offset().variable != counter || !halves(*loop.step, counter) ||
      !is_positive_test(*loop.expr, counter) ||
      any_expr(step->mask(), [&](const Expr &expr) { return expr.variable == counter; }))
    return std::nullopt;
  return fused(*step, constant_value(*loop.init[0].expr).value_or(0), loop);
}

/// Fuses the steps that start at `position`, if they go on down to an offset of 1.
void fuse_sequence(Block &block, size_t position) {
  const std::optional<Step> first = match_step(block[position]);
  const std::int64_t first_offset = first ? constant_value(first->offset()).value_or(0) : 0;
  size_t end = position;
  for (std::int64_t offset = first_offset; offset > 0; offset /= 2, ++end) {
    const std::optional<Step> step = end < block.size() ? match_step(block[end]) : std::nullopt;
    if (!step || !step->is_like(*first) || constant_value(step->offset()) != offset)
      return;
  }
  if (auto whole = first ? fused(*first, first_offset, block[position]) : std::nullopt) {
    block[position] = std::move(*whole);
    block.erase(block.begin() + position + 1, block.begin() + end);
  }
}

}  // namespace

void fuse_reductions(Module &module, Context & /*context*/) {
  for (Function *function : call_order(kernels(module)))
    rewrite_blocks(function->body, [](Block &block) {
      for (size_t i = 0; i < block.size(); ++i) {
        if (auto whole = fuse_loop(block[i]))
          block[i] = std::move(*whole);
        else
          fuse_sequence(block, i);
      }
    });
}

}  // namespace cutocl::passes::warp
