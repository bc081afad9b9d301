#include "lower/wide.h"

#include "ir/builtins.h"
#include "lower/builder.h"

namespace cutocl::lower {

bool is_wide(clang::QualType type) {
  if (const auto *named = type->getAs<clang::EnumType>())
    type = named->getDecl()->getIntegerType();
  return !type.isNull() && (type->isSpecificBuiltinType(clang::BuiltinType::Int128) ||
                            type->isSpecificBuiltinType(clang::BuiltinType::UInt128));
}

ir::TypeRef wide_type() { return ir::vector_of(ir::scalar_type(ir::TypeKind::ULong), 2); }

ir::Expr widen(ir::Expr value) {
  if (ir::is_vector(value.type))
    return value;
  using enum ir::Builtin;
  const ir::Builtin conversion = ir::is_real(value.type)     ? WideFromReal
                                 : ir::is_signed(value.type) ? WideFromSigned
                                                             : WideFromUnsigned;
  return ir::builtin(conversion, wide_type(), ir::list(pin(std::move(value))));
}

ir::Expr narrow(ir::Expr value, const ir::TypeRef &type, bool is_signed) {
  if (!ir::is_vector(value.type) || ir::is_vector(type))
    return value;
  if (ir::is_bool(type))
    return wide_binary(ir::Op::NotEqual, std::move(value), ir::zero(wide_type()), false);
  if (ir::is_real(type))
    return ir::builtin(is_signed ? ir::Builtin::SignedWideToReal : ir::Builtin::WideToReal,
                       ir::unqualified(type), ir::list(std::move(value)));
  return ir::cast(ir::component(std::move(value), 0), type);
}

ir::Expr wide_binary(ir::Op op, ir::Expr a, ir::Expr b, bool is_signed) {
  using enum ir::Builtin;
  const ir::Builtin less = is_signed ? SignedWideLess : WideLess;
  const ir::TypeRef truth = ir::scalar_type(ir::TypeKind::Bool);
  const auto call = [&](ir::Builtin which, const ir::TypeRef &result = wide_type()) {
    return ir::builtin(which, result, ir::list(std::move(a), std::move(b)));
  };
  if (op == ir::Op::Greater || op == ir::Op::LessEqual)
    std::swap(a, b);
  if (op == ir::Op::ShiftLeft || op == ir::Op::ShiftRight)
    b = narrow(std::move(b), ir::scalar_type(ir::TypeKind::UInt));
  switch (op) {
  case ir::Op::Add:
    return call(WideAdd);
  case ir::Op::Subtract:
    return call(WideSubtract);
  case ir::Op::Multiply:
    return call(WideMultiply);
  case ir::Op::Divide:
    return call(is_signed ? SignedWideDivide : WideDivide);
  case ir::Op::Remainder:
    return call(is_signed ? SignedWideRemainder : WideRemainder);
  case ir::Op::ShiftLeft:
    return call(WideShiftLeft);
  case ir::Op::ShiftRight:
    return call(is_signed ? SignedWideShiftRight : WideShiftRight);
  case ir::Op::Equal:
    return call(WideEqual, truth);
  case ir::Op::NotEqual:
    return ir::logical_not(call(WideEqual, truth));
  case ir::Op::Less:
  case ir::Op::Greater:
    return call(less, truth);
  case ir::Op::LessEqual:
  case ir::Op::GreaterEqual:
    return ir::logical_not(call(less, truth));
  default:  // the bitwise operators work on the halves apart
    return ir::binary(op, std::move(a), std::move(b));
  }
}

}  // namespace cutocl::lower
