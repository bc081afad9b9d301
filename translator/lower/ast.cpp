#include "lower/ast.h"

#include "lower/types.h"

#include <clang/AST/RecordLayout.h>

namespace cutocl::lower {
namespace {

using namespace clang;
using llvm::dyn_cast;
using llvm::isa;

const Expr *forwarded_by_cast(const CastExpr &cast) {
  const Expr *operand = cast.getSubExpr();
  switch (cast.getCastKind()) {
  case CK_ConstructorConversion:
  case CK_UserDefinedConversion:
    return operand;
  case CK_NoOp:
    if (cast.isPRValue())
      return cast.getType()->isRecordType() || cast.getType()->isArrayType() ? operand : nullptr;
    // Adding const to an object changes nothing about it.
    return cast.getType()->getBaseElementTypeUnsafe()->getCanonicalTypeInternal() ==
                       operand->getType()->getBaseElementTypeUnsafe()->getCanonicalTypeInternal() &&
                   (cast.getType().getCVRQualifiers() & ~Qualifiers::Const) ==
                       (operand->getType().getCVRQualifiers() & ~Qualifiers::Const) &&
                   cast.getType().isAtLeastAsQualifiedAs(operand->getType())
               ? operand
               : nullptr;
  default:
    return nullptr;
  }
}

const Expr *forwarded(const Expr &expr) {
  if (const auto *parens = dyn_cast<ParenExpr>(&expr))
    return parens->getSubExpr();
  if (const auto *constant = dyn_cast<ConstantExpr>(&expr))
    return constant->isImmediateInvocation() || isa<OpaqueValueExpr>(constant->getSubExpr())
               ? nullptr
               : constant->getSubExpr();
  if (const auto *full = dyn_cast<FullExpr>(&expr))
    return full->getSubExpr();
  if (const auto *bound = dyn_cast<CXXBindTemporaryExpr>(&expr))
    return bound->getSubExpr();
  if (const auto *argument = dyn_cast<CXXDefaultArgExpr>(&expr))
    return argument->getExpr();
  if (const auto *member = dyn_cast<CXXDefaultInitExpr>(&expr))
    return member->getExpr();
  if (const auto *parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(&expr))
    return parameter->getReplacement();
  if (const auto *rewritten = dyn_cast<CXXRewrittenBinaryOperator>(&expr))
    return rewritten->getSemanticForm();
  if (const auto *literal = dyn_cast<CompoundLiteralExpr>(&expr))
    return literal->isPRValue() ? literal->getInitializer() : nullptr;
  if (const auto *unary = dyn_cast<UnaryOperator>(&expr))
    return unary->getOpcode() == UO_Extension ? unary->getSubExpr() : nullptr;
  if (const auto *cast = dyn_cast<CastExpr>(&expr))
    return forwarded_by_cast(*cast);
  if (const auto *list = dyn_cast<InitListExpr>(&expr))
    return list->isTransparent() || list->isStringLiteralInit() ? list->getInit(0) : nullptr;
  if (const auto *copy = dyn_cast<CXXConstructExpr>(&expr); copy != nullptr && copy->isElidable())
    if (const auto *source = dyn_cast<MaterializeTemporaryExpr>(&unwrap(*copy->getArg(0))))
      return source->getSubExpr();
  return nullptr;
}

}  // namespace

const Expr &unwrap(const Expr &expr) {
  const Expr *inner = forwarded(expr);
  return inner != nullptr ? unwrap(*inner) : expr;
}

const CXXRecordDecl &object_class(QualType type) {
  return *(type->isPointerType() ? type->getPointeeType() : type)->getAsCXXRecordDecl();
}

std::int64_t base_offset(const CastExpr &expr, const CXXRecordDecl *derived) {
  std::int64_t offset = 0;
  for (const CXXBaseSpecifier *step : expr.path()) {
    const CXXRecordDecl *base = step->getType()->getAsCXXRecordDecl();
    if (!step->isVirtual())
      offset += derived->getASTContext()
                    .getASTRecordLayout(derived)
                    .getBaseClassOffset(base)
                    .getQuantity();
    derived = base;
  }
  return offset;
}

std::optional<InitList> as_init_list(const Expr &expr) {
  if (const auto *list = dyn_cast<InitListExpr>(&expr))
    return InitList{list->inits(), list->getArrayFiller(), list->getInitializedFieldInUnion()};
  if (const auto *list = dyn_cast<CXXParenListInitExpr>(&expr))
    return InitList{list->getInitExprs(), list->getArrayFiller(),
                    list->getInitializedFieldInUnion()};
  if (const auto *lambda = dyn_cast<LambdaExpr>(&expr))
    return InitList{{lambda->capture_init_begin(), lambda->capture_init_end()}};
  return std::nullopt;
}

bool is_zero(const Expr &init) {
  const Expr &expr = unwrap(init);
  if (Types::holds_data_member_pointer(expr.getType()))
    return false;
  if (const auto *construction = dyn_cast<CXXConstructExpr>(&expr))
    return construction->getConstructor()->isTrivial() && construction->getNumArgs() == 0;
  if (const auto *list = dyn_cast<InitListExpr>(&expr))
    return llvm::all_of(list->inits(), [](const Expr *part) { return is_zero(*part); }) &&
           (!list->hasArrayFiller() || is_zero(*list->getArrayFiller()));
  return isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(expr);
}

std::optional<Assignment> as_assignment(const Expr &expr) {
  if (const auto *compound = dyn_cast<CompoundAssignOperator>(&expr))
    return Assignment{compound->getLHS(), compound->getRHS(),
                      BinaryOperator::getOpForCompoundAssignment(compound->getOpcode()),
                      compound->getComputationLHSType()};
  if (const auto *binary = dyn_cast<BinaryOperator>(&expr); binary && binary->isAssignmentOp())
    return Assignment{binary->getLHS(), binary->getRHS()};
  if (const auto *step = dyn_cast<UnaryOperator>(&expr); step && step->isIncrementDecrementOp())
    return Assignment{step->getSubExpr(), nullptr, step->isIncrementOp() ? BO_Add : BO_Sub,
                      step->getType().getUnqualifiedType(), step->isPostfix()};
  const auto *call = dyn_cast<CXXOperatorCallExpr>(&expr);
  if (call != nullptr && call->getOperator() == OO_Equal && call->getDirectCallee()->isTrivial())
    return Assignment{call->getArg(0), call->getArg(1)};
  return std::nullopt;
}

}  // namespace cutocl::lower
