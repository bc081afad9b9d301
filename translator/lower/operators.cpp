// Lowers the built-in operators that do not assign.
#include "lower/function_lowering.h"
#include "lower/wide.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cutocl::lower {

using namespace clang;
using ir::Op;

ir::Op FunctionLowering::operation(BinaryOperatorKind kind) {
  constexpr std::array<std::pair<BinaryOperatorKind, Op>, 18> kOperations = {{
      {BO_Mul, Op::Multiply},
      {BO_Div, Op::Divide},
      {BO_Rem, Op::Remainder},
      {BO_Add, Op::Add},
      {BO_Sub, Op::Subtract},
      {BO_Shl, Op::ShiftLeft},
      {BO_Shr, Op::ShiftRight},
      {BO_LT, Op::Less},
      {BO_GT, Op::Greater},
      {BO_LE, Op::LessEqual},
      {BO_GE, Op::GreaterEqual},
      {BO_EQ, Op::Equal},
      {BO_NE, Op::NotEqual},
      {BO_And, Op::BitAnd},
      {BO_Xor, Op::BitXor},
      {BO_Or, Op::BitOr},
      {BO_LAnd, Op::And},
      {BO_LOr, Op::Or},
  }};
  const auto *row =
      llvm::find_if(kOperations, [&](const auto &each) { return each.first == kind; });
  return row != kOperations.end() ? row->second : Op::None;
}

std::vector<ir::Expr> FunctionLowering::values(llvm::ArrayRef<const Expr *> operands, Order order) {
  std::vector<Fragment> fragments;
  for (const Expr *each : operands)
    fragments.push_back(builder_.fragment([&] { return value(*each); }));
  return builder_.sequence(std::move(fragments), order);
}

/// nvcc, too, has only the two parts; it drops such an operation without a word.
void FunctionLowering::refuse_complex_arithmetic() {
  program_.refuse({"unsupported-construct",
                   "device code has no arithmetic on _Complex, on which std::complex is built",
                   "compute with real() and imag(), or use cuComplex.h or thrust::complex"});
}

ir::Expr FunctionLowering::unary(const UnaryOperator &expr) {
  const Expr &source = *expr.getSubExpr();
  if (expr.isArithmeticOp() && source.getType()->isAnyComplexType())
    refuse_complex_arithmetic();
  switch (expr.getOpcode()) {
  case UO_Real:
  case UO_Imag:
    return complex_part(expr);
  case UO_AddrOf:
    if (expr.getType()->isMemberPointerType())
      return member_pointer(expr);
    if (source.getType()->isFunctionType())
      return function_number(source);
    if (const auto *method = llvm::dyn_cast<DeclRefExpr>(&source))
      return address(named_place(*method->getDecl()));
    return address(place(source));
  case UO_Plus:
    return pin(value(source));
  case UO_Minus:
    if (is_wide(expr.getType()))
      return wide_binary(Op::Subtract, ir::zero(wide_type()), value(source), false);
    return ir::unary(Op::Negate, value(source));
  case UO_Not:
    return ir::unary(Op::BitNot, value(source));
  case UO_LNot:
    return ir::logical_not(value(source));
  default:
    refuse(expr);
  }
}

ir::Expr FunctionLowering::binary(const BinaryOperator &expr) {
  // Each operator looks through its operands for effects.
  constexpr unsigned kDeepestOperator = 12'000;
  const llvm::SaveAndRestore deeper(operator_depth_, operator_depth_ + 1);
  if (operator_depth_ > kDeepestOperator)
    program_.refuse({"too-deep",
                     "more than " + std::to_string(kDeepestOperator) + " operators form one chain",
                     "split the expression into several statements"});
  if (expr.isCommaOp()) {
    discard(*expr.getLHS());
    return pin(value(*expr.getRHS()));
  }
  if (expr.isLogicalOp())
    return logical(expr);
  if (expr.getOpcode() == BO_Cmp)
    return three_way(expr);
  if (expr.getLHS()->getType()->isMemberFunctionPointerType())
    return compare_member_functions(expr);
  const Op op = operation(expr.getOpcode());
  if (op == Op::None)
    refuse(expr);
  if (expr.getLHS()->getType()->isAnyComplexType() || expr.getRHS()->getType()->isAnyComplexType())
    refuse_complex_arithmetic();
  std::vector<ir::Expr> sides = values({expr.getLHS(), expr.getRHS()},
                                       expr.isShiftOp() ? Order::LeftToRight : Order::Unspecified);
  if (op == Op::Add && ir::is_pointer(sides[1].type))
    std::swap(sides[0], sides[1]);
  if (ir::is_vector(sides[0].type))
    return wide_binary(op, std::move(sides[0]), std::move(sides[1]),
                       expr.getLHS()->getType()->isSignedIntegerOrEnumerationType());
  sides[1] = narrow(std::move(sides[1]), ir::scalar_type(ir::TypeKind::Long));
  if (ir::is_pointer(sides[0].type) && ir::is_pointer(sides[1].type))
    sides[1] = coerce(std::move(sides[1]), sides[0].type);
  return ir::binary(op, std::move(sides[0]), std::move(sides[1]));
}

ir::Expr FunctionLowering::logical(const BinaryOperator &expr) {
  const bool is_and = expr.getOpcode() == BO_LAnd;
  if (const std::optional<bool> outcome = decided(*expr.getLHS()))
    return *outcome == is_and ? pin(value(*expr.getRHS())) : ir::boolean(*outcome);
  ir::Expr left = value(*expr.getLHS());
  Fragment right = arm([&] { return value(*expr.getRHS()); });
  if (right.before.empty())
    return ir::binary(operation(expr.getOpcode()), std::move(left), std::move(right.expr));
  ir::Expr outcome =
      builder_.temporary("holds", ir::scalar_type(ir::TypeKind::Bool), std::move(left));
  right.before.push_back(ir::evaluate(ir::assign(outcome, std::move(right.expr))));
  builder_.emit(ir::branch(is_and ? outcome : ir::logical_not(outcome), std::move(right.before)));
  return outcome;
}

/// An ordering of the standard library holds one number, which its named constants give.
ir::Expr FunctionLowering::three_way(const BinaryOperator &expr) {
  if (is_wide(expr.getLHS()->getType()))
    refuse(expr);
  std::vector<ir::Expr> sides = values({expr.getLHS(), expr.getRHS()}, Order::Unspecified);
  const ir::Expr a = builder_.freeze(pin(std::move(sides[0])), "left");
  const ir::Expr b = builder_.freeze(pin(std::move(sides[1])), "right");
  const ComparisonCategoryInfo &category = context_.CompCategories.getInfoForType(expr.getType());
  const ir::TypeRef type = type_of(expr);
  const auto code = [&](const ComparisonCategoryInfo::ValueInfo *ordering) {
    return ir::integer(ordering->getIntValue().getExtValue());
  };
  ir::Expr rest = code(category.getEqualOrEquiv());
  if (category.isPartial())
    rest = ir::conditional(ir::binary(Op::Equal, a, b), std::move(rest),
                           code(category.getUnordered()));
  rest =
      ir::conditional(ir::binary(Op::Greater, a, b), code(category.getGreater()), std::move(rest));
  rest = ir::conditional(ir::binary(Op::Less, a, b), code(category.getLess()), std::move(rest));
  return ir::aggregate(type, ir::list(coerce(std::move(rest), type->record->fields[0].type)));
}

ir::Expr FunctionLowering::condition_of(const AbstractConditionalOperator &expr) {
  if (const auto *elvis = llvm::dyn_cast<BinaryConditionalOperator>(&expr)) {
    const Expr &common = *elvis->getCommon();
    ir::Expr shared = common.isGLValue() ? builder_.stabilize(place(common))
                                         : builder_.freeze(pin(value(common)));
    (common.isGLValue() ? places_ : values_)[elvis->getOpaqueValue()] = std::move(shared);
  }
  return value(*expr.getCond());
}

ir::Expr FunctionLowering::choose(const AbstractConditionalOperator &expr, const ir::TypeRef &type,
                                  llvm::function_ref<ir::Expr(const Expr &)> produce) {
  if (ir::is_void(type)) {
    discard(expr);
    return nothing();
  }
  if (llvm::isa<ConditionalOperator>(expr))
    if (const std::optional<bool> outcome = decided(*expr.getCond()))
      return pin(coerce(produce(*(*outcome ? expr.getTrueExpr() : expr.getFalseExpr())), type));
  ir::Expr condition = condition_of(expr);
  Fragment yes = arm([&] { return coerce(produce(*expr.getTrueExpr()), type); });
  Fragment no = arm([&] { return coerce(produce(*expr.getFalseExpr()), type); });
  if (yes.before.empty() && no.before.empty())
    return ir::conditional(std::move(condition), std::move(yes.expr), std::move(no.expr));
  ir::Expr chosen = builder_.temporary("chosen", type);
  for (Fragment *side : {&yes, &no})
    side->before.push_back(ir::evaluate(ir::assign(chosen, std::move(side->expr))));
  builder_.emit(ir::branch(std::move(condition), std::move(yes.before), std::move(no.before)));
  return chosen;
}

void FunctionLowering::branch(const AbstractConditionalOperator &expr,
                              llvm::function_ref<void(const Expr &)> act) {
  if (llvm::isa<ConditionalOperator>(expr))
    if (const std::optional<bool> outcome = decided(*expr.getCond())) {
      act(*(*outcome ? expr.getTrueExpr() : expr.getFalseExpr()));
      return;
    }
  ir::Expr condition = condition_of(expr);
  const auto side = [&](const Expr &chosen) {
    return arm([&] {
             act(chosen);
             return nothing();
           })
        .before;
  };
  ir::Block yes = side(*expr.getTrueExpr());
  ir::Block no = side(*expr.getFalseExpr());
  if (yes.empty() && no.empty())
    builder_.perform(std::move(condition));
  else if (yes.empty())
    builder_.emit(ir::branch(ir::logical_not(std::move(condition)), std::move(no)));
  else
    builder_.emit(ir::branch(std::move(condition), std::move(yes), std::move(no)));
}

}  // namespace cutocl::lower
