#include "analysis/kernel/roles.h"

#include "ir/builtins.h"
#include "ir/walk.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>

namespace cutocl::analysis {
namespace {

using namespace ir;

/// A larger factor in the source belongs to a hash or a generator, not to a layout.
constexpr std::int64_t kLargestLiteralStride = 1 << 20;

/// What a value is made from.
struct Makeup {
  ArgumentSet arguments;
  bool counts = false;        // a thread's index, or a variable that is stepped
  bool has_data = false;      // memory's contents, or an argument that is no integer
  bool is_scrambled = false;  // bits have been picked or mixed on the way

  bool operator==(const Makeup &) const = default;
  Makeup operator|(const Makeup &other) const {
    return {arguments | other.arguments, counts || other.counts, has_data || other.has_data,
            is_scrambled || other.is_scrambled};
  }
};

bool is_ordering(Op op) { return op >= Op::Less && op <= Op::GreaterEqual; }

bool is_index_arithmetic(const Expr &call) {
  return llvm::is_contained({Builtin::Min, Builtin::Max, Builtin::Abs, Builtin::ShiftLeft},
                            call.builtin);
}

/// The operands that the result is made of, without those that only choose among values.
llvm::ArrayRef<Expr> ingredients_of(const Expr &expr) {
  const llvm::ArrayRef<Expr> operands = expr.operands;
  if (traits_of(expr).family == Family::Shuffle)
    return operands.slice(1, 1);
  const bool skips_first = expr.kind == ExprKind::Conditional || expr.op == Op::Comma ||
                           (expr.kind == ExprKind::Assign && expr.op == Op::None);
  return operands.drop_front(skips_first ? 1 : 0);
}

class RoleFinder {
public:
  RoleFinder(const ValueFlow &flow, ArgumentSet integers) : flow_(flow), integers_(integers) {
    for (const auto [i, parameter] : llvm::enumerate(flow.functions.back()->parameters)) {
      Makeup &makeup = makeups_[flow.cell_of(*parameter)];
      if (i < integers.size() && integers[i])
        makeup.arguments.set(i);
      else if (!is_pointer(parameter->type))
        makeup.has_data = true;
    }
    flow.propagate(makeups_, [&](const ValueFlow::Edge &edge) { return makeup_of(*edge.value); });
  }

  Roles run() {
    computing_ = makeups_.lookup(nullptr).arguments;
    for (const Function *function : flow_.functions) {
      for_each_expr(function->body, [&](const Expr &expr) { note_uses(expr); });
      for_each_stmt(function->body, [&](const Stmt &stmt) {
        for (const AsmOperand &operand : stmt.asm_operands)
          computing_ |= makeup_of(operand.value).arguments;
      });
    }
    const ArgumentSet modes = integers_ & ~computing_ & (measuring_ | ~meeting_data_);
    return {modes & measuring_ & ~scrambled_, modes};
  }

private:
  [[nodiscard]] Makeup makeup_of(const Expr &expr) const {
    if (is_pointer(expr.type))
      return {};
    if (expr.kind == ExprKind::WorkItem)
      return {.counts = expr.work_item == WorkItem::ThreadIndex ||
                        expr.work_item == WorkItem::BlockIndex};
    if (const ValueFlow::Cell cell = flow_.cell_of(expr))
      return makeups_.lookup(cell);
    if (is_lvalue(expr) || expr.effect == Effect::Load || expr.effect == Effect::Memory)
      return {.has_data = true};
    Makeup makeup{.counts = modifies_operand(expr) && expr.op != Op::None};
    Makeup last;
    for (const Expr &operand : ingredients_of(expr))
      makeup = makeup | (last = makeup_of(operand));
    makeup.is_scrambled |= scrambles(expr, last);
    return makeup;
  }

  /// `last` is the makeup of the last operand.
  static bool scrambles(const Expr &expr, const Makeup &last) {
    switch (expr.op) {
    case Op::BitAnd:
    case Op::BitOr:
    case Op::BitXor:
    case Op::BitNot:
      return true;
    case Op::Remainder:
      return last.arguments.none();
    case Op::ShiftRight:
      return last.counts || last.has_data;
    case Op::Multiply:
      return llvm::any_of(expr.operands, [](const Expr &factor) {
        const std::int64_t value = constant_value(factor).value_or(0);
        return value > kLargestLiteralStride || value < -kLargestLiteralStride;
      });
    default:
      return expr.kind == ExprKind::Builtin && expr.effect == Effect::Pure &&
             !is_index_arithmetic(expr);
    }
  }

  void note_uses(const Expr &expr) {
    const bool is_operation = expr.op != Op::None && expr.op != Op::Comma && expr.op != Op::And &&
                              expr.op != Op::Or && !is_pointer(expr.type);
    if (!is_operation && expr.kind != ExprKind::Builtin && expr.kind != ExprKind::Cast)
      return;
    Makeup all, last;
    for (const Expr &operand : ingredients_of(expr))
      all = all | (last = makeup_of(operand));
    const bool is_scrambling = scrambles(expr, last);
    const bool is_search = expr.op == Op::Equal || expr.op == Op::NotEqual;
    if (contains(expr.type, TypeKind::Float) || contains(expr.type, TypeKind::Double) ||
        is_pointer(expr.type) || expr.effect == Effect::Memory ||
        (all.has_data && (is_scrambling || is_search)))
      computing_ |= all.arguments;
    if (is_scrambling)
      scrambled_ |= all.arguments;
    if (expr.op == Op::Remainder)  // as the key of a permutation is
      scrambled_ |= makeup_of(expr.operands[0]).arguments;
    if (all.has_data)
      meeting_data_ |= all.arguments;
    if (is_operation && expr.operands.size() == 2)
      note_measures(expr.op, makeup_of(expr.operands[0]), last);
  }

  void note_measures(Op op, const Makeup &left, const Makeup &right) {
    const auto note = [&](const Makeup &measure, const Makeup &index, bool may_be_loaded) {
      const bool is_index = !index.is_scrambled && (index.has_data ? may_be_loaded : index.counts);
      if (is_index && !measure.counts && !measure.has_data)
        measuring_ |= measure.arguments;
    };
    if (is_ordering(op) || op == Op::Multiply) {
      note(left, right, op == Op::Multiply);
      note(right, left, op == Op::Multiply);
    } else if (op == Op::Divide || op == Op::Remainder) {
      note(right, left, false);
    }
  }

  const ValueFlow &flow_;
  const ArgumentSet integers_;
  llvm::DenseMap<ValueFlow::Cell, Makeup> makeups_;
  ArgumentSet computing_, scrambled_, meeting_data_, measuring_;
};

}  // namespace

Roles find_roles(const ValueFlow &flow, ArgumentSet integers) {
  return RoleFinder(flow, integers).run();
}

}  // namespace cutocl::analysis
