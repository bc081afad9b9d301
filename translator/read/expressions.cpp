// Reads expressions other than calls. A comparison is a bool here, as in the rest of the IR.
#include "ir/builtins.h"
#include "ir/rewriting.h"
#include "ir/walk.h"
#include "read/reader.h"

#include <clang/AST/ExprCXX.h>

namespace cutocl::read {
namespace {

using namespace clang;
using ir::Op;
using llvm::dyn_cast;

Op binary_op(BinaryOperatorKind kind) {
  // clang-format off
  switch (kind) {
  case BO_Mul:  return Op::Multiply;
  case BO_Div:  return Op::Divide;
  case BO_Rem:  return Op::Remainder;
  case BO_Add:  return Op::Add;
  case BO_Sub:  return Op::Subtract;
  case BO_Shl:  return Op::ShiftLeft;
  case BO_Shr:  return Op::ShiftRight;
  case BO_LT:   return Op::Less;
  case BO_GT:   return Op::Greater;
  case BO_LE:   return Op::LessEqual;
  case BO_GE:   return Op::GreaterEqual;
  case BO_EQ:   return Op::Equal;
  case BO_NE:   return Op::NotEqual;
  case BO_And:  return Op::BitAnd;
  case BO_Xor:  return Op::BitXor;
  case BO_Or:   return Op::BitOr;
  case BO_LAnd: return Op::And;
  case BO_LOr:  return Op::Or;
  default:      return Op::Comma;
  }
  // clang-format on
}

Op unary_op(UnaryOperatorKind kind) {
  // clang-format off
  switch (kind) {
  case UO_PostInc: return Op::PostIncrement;
  case UO_PostDec: return Op::PostDecrement;
  case UO_PreInc:  return Op::PreIncrement;
  case UO_PreDec:  return Op::PreDecrement;
  case UO_Plus:    return Op::Plus;
  case UO_Minus:   return Op::Negate;
  case UO_Not:     return Op::BitNot;
  case UO_LNot:    return Op::Not;
  default:         return Op::None;
  }
  // clang-format on
}

/// The value under a conversion that only widens a bool, or an index or size of the grid.
const ir::Expr &unwidened(const ir::Expr &expr) {
  const bool widens =
      expr.kind == ir::ExprKind::Cast && ir::is_integer(expr.type) &&
      (ir::is_bool(expr.operands[0].type) ||
       (expr.operands[0].kind == ir::ExprKind::WorkItem && size_of(expr.type) == 8));
  return widens ? expr.operands[0] : expr;
}

ir::Expr converted(ir::Expr value, const ir::TypeRef &type, bool is_implicit) {
  if (ir::is_arithmetic(type))
    value = ir::Expr(unwidened(value));
  if (value.kind == ir::ExprKind::Integer && ir::is_integer(type))
    return ir::is_bool(type) ? ir::boolean(value.integer != 0)
                             : ir::integer(static_cast<std::int64_t>(value.integer), type);
  return is_implicit ? ir::implicit_cast(std::move(value), type) : ir::cast(std::move(value), type);
}

/// Compares a thread's index in 32 bits where that is the same, as the analyses expect.
void narrow_comparison(ir::Expr &left, ir::Expr &right) {
  if (unwidened(left).kind != ir::ExprKind::WorkItem || right.kind != ir::ExprKind::Integer ||
      right.integer > INT_MAX)
    return;
  left = ir::Expr(unwidened(left));
  right = converted(std::move(right), left.type, true);
}

}  // namespace

ir::Expr Reader::value(const Expr &expr) {
  ir::Expr result = unlocated(expr);
  result.location = source_.locate(expr.getExprLoc());
  return result;
}

ir::Expr Reader::value_as(const Expr &expr, const ir::TypeRef &wanted, bool is_implicit) {
  std::optional<ir::Expr> place = ir::is_integer(wanted) ? position(expr, wanted) : std::nullopt;
  ir::Expr result = place ? std::move(*place) : value(expr);
  if (result.kind == ir::ExprKind::String && ir::is_array(wanted)) {
    std::vector<ir::Expr> letters;
    for (const char letter : llvm::StringRef(result.text).take_front(wanted->count))
      letters.push_back(ir::integer(letter, wanted->element));
    return ir::aggregate(wanted, std::move(letters));
  }
  return ir::is_array(wanted) ? result : converted(std::move(result), wanted, is_implicit);
}

ir::Expr Reader::condition(const Expr &expr) {
  return converted(value(expr), ir::scalar_type(ir::TypeKind::Bool), true);
}

ir::Expr Reader::literal(const Expr &expr) {
  Expr::EvalResult result;
  if (!expr.EvaluateAsRValue(result, source_.context()) || result.HasSideEffects ||
      (!result.Val.isInt() && !result.Val.isFloat()))
    source_.give_up(expr.getExprLoc(), "this expression");
  if (result.Val.isInt())
    return ir::integer(static_cast<std::int64_t>(result.Val.getInt().extOrTrunc(64).getZExtValue()),
                       type_of(expr));
  return ir::real(result.Val.getFloat().convertToDouble(), type_of(expr));
}

ir::Expr Reader::named(const DeclRefExpr &expr) {
  if (const auto known = positions_.find(expr.getDecl()); known != positions_.end())
    return known->second;
  const auto *object = dyn_cast<VarDecl>(expr.getDecl());
  return object != nullptr ? ir::use(variable(*object)) : literal(expr);
}

ir::Expr Reader::conversion(const CastExpr &expr) {
  const Expr &operand = *expr.getSubExpr();
  const ir::TypeRef wanted = type_of(expr);
  switch (expr.getCastKind()) {
  case CK_LValueToRValue:
    return value(operand);
  case CK_ArrayToPointerDecay: {
    ir::Expr first = ir::decay(value(operand), wanted->space);
    return first.operands[0].kind == ir::ExprKind::String ? first
                                                          : ir::implicit_cast(first, wanted);
  }
  case CK_NullToPointer:
    return ir::null(wanted);
  case CK_VectorSplat:
    return lanes_.splat(wanted, value(operand));
  case CK_BooleanToSignedIntegral:
    return ir::cast(ir::conditional(condition(operand), ir::integer(-1), ir::integer(0)), wanted);
  default:
    if (ir::is_vector(wanted) && !ir::same_type(wanted, type_of(operand)))
      source_.give_up(expr.getExprLoc(), "this conversion");
    return value_as(operand, wanted, llvm::isa<ImplicitCastExpr>(expr));
  }
}

ir::Expr Reader::unary(const UnaryOperator &expr) {
  const Expr &inner = *expr.getSubExpr();
  const ir::TypeRef result = type_of(expr);
  if (expr.getOpcode() == UO_Deref)
    return ir::deref(value(inner));
  if (expr.getOpcode() == UO_AddrOf) {
    if (const auto *reference = dyn_cast<DeclRefExpr>(inner.IgnoreParens()))
      positions_.erase(reference->getDecl());
    ir::Expr object = value(inner);
    if (!ir::is_lvalue(object))
      source_.give_up(expr.getExprLoc(), "the address of a literal");
    return ir::implicit_cast(ir::address_of(std::move(object), result->space), result);
  }
  const Op op = unary_op(expr.getOpcode());
  if (op == Op::None || (ir::is_vector(result) && expr.isIncrementDecrementOp()))
    source_.give_up(expr.getExprLoc(), "this operator");
  if (ir::is_vector(result))
    return lanes_.apply(op, result, ir::list(value(inner)));
  return ir::implicit_cast(ir::unary(op, op == Op::Not ? condition(inner) : value(inner)), result);
}

ir::Expr Reader::binary(const BinaryOperator &expr) {
  contracts &=
      expr.getFPFeaturesInEffect(source_.context().getLangOpts()).allowFPContractWithinStatement();
  if (expr.isAssignmentOp())
    return assignment(expr);
  if (std::optional<ir::Expr> macro = macro_call(expr))
    return std::move(*macro);
  const Op op = binary_op(expr.getOpcode());
  const ir::TypeRef result = type_of(expr);
  const bool is_logic = expr.isLogicalOp() && !ir::is_vector(result);
  ir::Expr left = is_logic ? condition(*expr.getLHS()) : value(*expr.getLHS());
  ir::Expr right = is_logic ? condition(*expr.getRHS()) : value(*expr.getRHS());
  if (ir::is_vector(result) && op != Op::Comma)
    return lanes_.apply(op, result, ir::list(std::move(left), std::move(right)));
  if (op == Op::Add && ir::is_pointer(right.type))
    std::swap(left, right);
  if (expr.isComparisonOp())
    narrow_comparison(left, right);
  return ir::implicit_cast(ir::binary(op, std::move(left), std::move(right)), result);
}

ir::Expr Reader::assignment(const BinaryOperator &expr) {
  const Op op = expr.isCompoundAssignmentOp()
                    ? binary_op(BinaryOperator::getOpForCompoundAssignment(expr.getOpcode()))
                    : Op::None;
  const ir::TypeRef result = type_of(expr);
  ir::Expr source = op == Op::None ? value_as(*expr.getRHS(), result) : value(*expr.getRHS());
  const auto *part = dyn_cast<ExtVectorElementExpr>(expr.getLHS()->IgnoreParens());
  const bool is_partial = part != nullptr && ir::is_vector(result);
  ir::Expr target = value(is_partial ? *part->getBase() : *expr.getLHS());
  // A thread may write some lanes of a vector in memory while others write the rest.
  if (!ir::is_lvalue(target) ||
      (is_partial && space_of(part->getBase()->getType()) != ir::Space::Private))
    source_.give_up(expr.getExprLoc(), "this assignment");
  if (!ir::is_vector(result) || (op == Op::None && !is_partial))
    return ir::assign(std::move(target), std::move(source), op);
  const std::vector<unsigned> lanes = is_partial ? lanes_of(*part) : std::vector<unsigned>();
  const auto combine = [&](ir::Expr whole, ir::Expr given) {
    if (op != Op::None)
      given = lanes_.apply(
          op, result,
          ir::list(is_partial ? lanes_.pick(result, whole, lanes) : whole, std::move(given)));
    return is_partial ? lanes_.replace(std::move(whole), lanes, std::move(given)) : given;
  };
  ir::Expr whole = ir::opened_assignment(ir::assign(std::move(target), std::move(source)), combine,
                                         module_, *temporaries_);
  return is_partial ? lanes_.pick(result, std::move(whole), lanes) : whole;
}

ir::Expr Reader::choice(const ConditionalOperator &expr) {
  const ir::TypeRef result = type_of(expr);
  ir::Expr if_true = value_as(*expr.getTrueExpr(), result);
  ir::Expr if_false = value_as(*expr.getFalseExpr(), result);
  if (!expr.getCond()->getType()->isVectorType())
    return ir::conditional(condition(*expr.getCond()), std::move(if_true), std::move(if_false));
  return builtin("select", expr,
                 ir::list(std::move(if_false), std::move(if_true), value(*expr.getCond())), true);
}

ir::Expr Reader::list(const InitListExpr &expr) {
  const ir::TypeRef result = type(expr.getType(), expr.getExprLoc());
  llvm::ArrayRef<const Expr *> given = expr.inits();
  while (!given.empty() && llvm::isa<ImplicitValueInitExpr>(given.back()))
    given = given.drop_back();
  if (!given.empty() && (expr.isTransparent() || expr.isStringLiteralInit()))
    return value_as(*given.front(), result);
  const FieldDecl *chosen = expr.getInitializedFieldInUnion();
  const unsigned first = chosen != nullptr ? chosen->getFieldIndex() : 0;
  std::vector<ir::Expr> parts;
  for (const Expr *part : given)
    if (ir::is_record(result))
      parts.push_back(value_as(*part, result->record->fields.at(first + parts.size()).type));
    else
      parts.push_back(ir::is_vector(result) ? value(*part) : value_as(*part, result->element));
  if (parts.empty())
    return ir::zero(result);
  if (ir::is_vector(result))
    return lanes_.join(result, std::move(parts));
  ir::Expr whole = ir::aggregate(result, std::move(parts));
  whole.index = first;
  return whole;
}

std::vector<unsigned> Reader::lanes_of(const ExtVectorElementExpr &expr) {
  llvm::SmallVector<std::uint32_t> lanes;
  expr.getEncodedElementAccess(lanes);
  const auto *vector = expr.getBase()->getType()->getAs<VectorType>();
  if (vector == nullptr || *llvm::max_element(lanes) >= vector->getNumElements())
    source_.give_up(expr.getExprLoc(), "this choice of lanes");
  return {lanes.begin(), lanes.end()};
}

ir::Expr Reader::unlocated(const Expr &expr) {
  if (const auto *parens = dyn_cast<ParenExpr>(&expr)) {
    const std::string depth = source_.use_of(kStackDepth, expr.getBeginLoc());
    if (depth.empty())
      return unlocated(*parens->getSubExpr());
    if (function_ != nullptr)
      function_->has_stack = true;
    return ir::verbatim(depth, type_of(expr));
  }
  if (const auto *reference = dyn_cast<DeclRefExpr>(&expr))
    return named(*reference);
  if (const auto *cast = dyn_cast<CastExpr>(&expr))
    return conversion(*cast);
  if (const auto *operation = dyn_cast<UnaryOperator>(&expr))
    return unary(*operation);
  if (const auto *operation = dyn_cast<BinaryOperator>(&expr))
    return binary(*operation);
  if (const auto *operation = dyn_cast<ConditionalOperator>(&expr))
    return choice(*operation);
  if (const auto *invocation = dyn_cast<CallExpr>(&expr))
    return call(*invocation);
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(&expr)) {
    if (element->getBase()->getType()->isVectorType())
      source_.give_up(expr.getExprLoc(), "an index into a vector");
    const ir::Expr offset = value(*element->getIdx());
    return ir::index(value(*element->getBase()),
                     unwidened(offset).kind == ir::ExprKind::WorkItem ? unwidened(offset) : offset);
  }
  if (const auto *member = dyn_cast<MemberExpr>(&expr)) {
    ir::Expr object = value(*member->getBase());
    return ir::member(member->isArrow() ? ir::deref(std::move(object)) : std::move(object),
                      llvm::cast<FieldDecl>(member->getMemberDecl())->getFieldIndex());
  }
  if (const auto *part = dyn_cast<ExtVectorElementExpr>(&expr)) {
    const std::vector<unsigned> lanes = lanes_of(*part);
    return lanes.size() == 1 ? ir::component(value(*part->getBase()), lanes[0])
                             : lanes_.pick(type_of(expr), value(*part->getBase()), lanes);
  }
  if (const auto *bits = dyn_cast<AsTypeExpr>(&expr))
    return ir::builtin(ir::Builtin::BitCast, type_of(expr), ir::list(value(*bits->getSrcExpr())));
  if (const auto *braces = dyn_cast<InitListExpr>(&expr))
    return list(*braces);
  if (const auto *compound = dyn_cast<CompoundLiteralExpr>(&expr);
      compound && !expr.getType()->isArrayType())
    return value(*compound->getInitializer());
  if (const auto *full = dyn_cast<FullExpr>(&expr))
    return value(*full->getSubExpr());
  if (const auto *text = dyn_cast<StringLiteral>(&expr); text && text->getCharByteWidth() == 1)
    return ir::string(text->getBytes().str());
  return llvm::isa<ImplicitValueInitExpr>(expr) ? ir::zero(type_of(expr)) : literal(expr);
}

}  // namespace cutocl::read
