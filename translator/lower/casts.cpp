// Lowers conversions.
#include "ir/builtins.h"
#include "lower/function_lowering.h"
#include "lower/wide.h"

namespace cutocl::lower {
namespace {

using namespace clang;
using llvm::dyn_cast;

bool is_written(const CastExpr &expr) {
  const auto *implied = dyn_cast<ImplicitCastExpr>(&expr);
  return implied == nullptr || implied->isPartOfExplicitCast();
}

}  // namespace

/// The base or derived object that the cast leads to.
ir::Expr FunctionLowering::cast_class(ir::Expr object, const CastExpr &expr) {
  if (expr.getCastKind() == CK_BaseToDerived) {
    const QualType derived = expr.isGLValue() ? expr.getType() : expr.getType()->getPointeeType();
    return overlay(std::move(object), ir::integer(-base_offset(expr, &object_class(derived))),
                   types_.lower(derived));
  }
  const CXXRecordDecl *derived = &object_class(expr.getSubExpr()->getType());
  // Clang's path starts at the last virtual base on the way.
  for (const CXXBaseSpecifier *step : expr.path()) {
    object = step->isVirtual() ? virtual_base_place(std::move(object), *derived, step->getType(),
                                                    known_object(*expr.getSubExpr()))
                               : base_place(std::move(object), *derived, step->getType());
    derived = step->getType()->getAsCXXRecordDecl();
  }
  return object;
}

ir::Expr FunctionLowering::cast_class_pointer(const CastExpr &expr) {
  const Expr &source = *expr.getSubExpr();
  const ir::TypeRef type = type_of(expr);
  ir::Expr pointer = pin(value(source));
  const CXXRecordDecl &derived =
      object_class(expr.getCastKind() == CK_BaseToDerived ? expr.getType() : source.getType());
  const bool keeps_null = expr.getCastKind() != CK_UncheckedDerivedToBase &&
                          !llvm::isa<CXXThisExpr>(source.IgnoreParenImpCasts()) &&
                          pointer.kind != ir::ExprKind::AddressOf &&
                          (base_offset(expr, &derived) != 0 || (*expr.path_begin())->isVirtual());
  if (!keeps_null)
    return address(cast_class(ir::deref(std::move(pointer)), expr));
  pointer = builder_.freeze(std::move(pointer), "object");
  return ir::conditional(pointer, pin(coerce(address(cast_class(ir::deref(pointer), expr)), type)),
                         ir::null(type));
}

/// The same bits as another type of their size.
ir::Expr FunctionLowering::reinterpret(ir::Expr value, const ir::TypeRef &type) {
  const auto is_number = [](const ir::TypeRef &t) {
    return (ir::is_arithmetic(t) && !ir::is_bool(t)) || ir::is_vector(t);
  };
  if (ir::same_type(value.type, type))
    return value;
  if (is_number(value.type) && is_number(type)) {
    // The built-in is overloaded, and C widens a narrow operand of any operator.
    ir::Expr bits = ir::size_of(type) < 4 ? builder_.temporary("bits", value.type, value)
                                          : pin(std::move(value));
    return ir::builtin(ir::Builtin::BitCast, ir::unqualified(type), ir::list(std::move(bits)));
  }
  ir::Record &both = module_.module().add(
      ir::Record{.name = "BitCast",
                 .fields = {{.name = "from", .type = ir::unqualified(value.type)},
                            {.name = "to", .type = ir::unqualified(type)}},
                 .size = ir::size_of(type),
                 .alignment = std::max(ir::alignment_of(type), ir::alignment_of(value.type)),
                 .is_union = true});
  const ir::Expr bits = builder_.temporary("bits", ir::record_type(both));
  builder_.store(ir::member(bits, 0), std::move(value));
  return ir::member(bits, 1);
}

ir::Expr FunctionLowering::cast_place(const CastExpr &expr) {
  switch (expr.getCastKind()) {
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return cast_class(place(*expr.getSubExpr()), expr);
  case CK_NoOp:
  case CK_LValueBitCast:
    return overlay(place(*expr.getSubExpr()), ir::integer(0), types_.lower(expr.getType()));
  default:
    refuse(expr);
  }
}

ir::Expr FunctionLowering::cast_value(const CastExpr &expr) {
  const Expr &source = *expr.getSubExpr();
  const auto converted = [&](ir::Expr operand) {
    const ir::TypeRef type = type_of(expr);
    if (is_wide(expr.getType()))
      return widen(std::move(operand));
    if (is_wide(source.getType()))
      return narrow(std::move(operand), type, source.getType()->isSignedIntegerOrEnumerationType());
    if (ir::is_pointer(type) != ir::is_pointer(operand.type))  // a pointer to a function
      return ir::cast(std::move(operand), type);
    if (ir::same_type(operand.type, type))
      return is_written(expr) ? pin(std::move(operand)) : operand;
    ir::Expr result = coerce(std::move(operand), type);
    // C has no bit-fields here, so it would not promote one to int.
    return is_written(expr) || source.getSourceBitField() != nullptr ? pin(std::move(result))
                                                                     : result;
  };
  switch (expr.getCastKind()) {
  case CK_LValueToRValue:
    return value(source);
  case CK_NoOp:
  case CK_BitCast:
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_IntegralToFloating:
  case CK_FloatingCast:
  case CK_FloatingToIntegral:
    return expr.getType()->isVoidType() ? value(source) : converted(value(source));
  case CK_FloatingToBoolean:
  case CK_PointerToBoolean: {
    ir::Expr operand = pin(value(source));
    ir::Expr zero = ir::zero(operand.type);
    return ir::binary(ir::Op::NotEqual, std::move(operand), std::move(zero));
  }
  case CK_NullToMemberPointer:
  case CK_MemberPointerToBoolean:
  case CK_BaseToDerivedMemberPointer:
  case CK_DerivedToBaseMemberPointer:
  case CK_ReinterpretMemberPointer:
    return cast_member_pointer(expr);
  case CK_ArrayToPointerDecay:
    return ir::decay(place(source));
  case CK_FunctionToPointerDecay:
    return function_number(source);
  case CK_NullToPointer:
    discard(source);
    return ir::zero(type_of(expr));
  case CK_IntegralToPointer:
    return ir::cast(pin(ir::cast(narrow(pin(value(source)), ir::scalar_type(ir::TypeKind::ULong)),
                                 ir::integer_type(8, source.getType()->isSignedIntegerType()))),
                    type_of(expr));
  case CK_PointerToIntegral: {
    ir::Expr bits = ir::cast(pin(value(source)), ir::scalar_type(ir::TypeKind::ULong));
    return is_wide(expr.getType()) ? widen(std::move(bits))
                                   : ir::cast(std::move(bits), type_of(expr));
  }
  case CK_ToVoid:
    discard(source);
    return nothing();
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return expr.getType()->isPointerType() ? cast_class_pointer(expr)
                                           : cast_class(place(source), expr);
  case CK_FloatingRealToComplex:
    return ir::aggregate(type_of(expr), ir::list(pin(value(source))));
  case CK_FloatingComplexCast: {
    const ir::TypeRef type = type_of(expr);
    const ir::Expr parts = builder_.freeze(value(source), "parts");
    const auto part = [&](unsigned index) {
      return coerce(ir::member(parts, index), type->record->fields[index].type);
    };
    return ir::aggregate(type, ir::list(part(0), part(1)));
  }
  case CK_LValueToRValueBitCast:
    return reinterpret(value(source), type_of(expr));
  default:
    if (std::optional<ir::Expr> constant = folded(expr))
      return *constant;
    refuse(expr);
  }
}

}  // namespace cutocl::lower
