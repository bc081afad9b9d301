#include "lower/wide.h"

#include "lower/builder.h"

namespace cutocl::lower {
namespace {

ir::Expr wide_call(const std::string &name, ir::TypeRef result, std::vector<ir::Expr> operands) {
  return ir::builtin("cutocl_wide_" + name, std::move(result), std::move(operands));
}

}  // namespace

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
  const std::string name = ir::is_real(value.type) ? "truncate_" + ir::builtin_type_name(value.type)
                           : ir::is_signed(value.type) ? "from_long"
                                                       : "from_ulong";
  return wide_call(name, wide_type(), ir::list(pin(std::move(value))));
}

ir::Expr narrow(ir::Expr value, const ir::TypeRef &type, bool is_signed) {
  if (!ir::is_vector(value.type) || ir::is_vector(type))
    return value;
  if (ir::is_bool(type))
    return wide_binary(ir::Op::NotEqual, std::move(value), ir::zero(wide_type()), false);
  if (ir::is_real(type))
    return wide_call((is_signed ? "signed_to_" : "to_") + ir::builtin_type_name(type),
                     ir::unqualified(type), ir::list(std::move(value)));
  return ir::cast(ir::component(std::move(value), 0), type);
}

ir::Expr wide_binary(ir::Op op, ir::Expr a, ir::Expr b, bool is_signed) {
  const std::string sign = is_signed ? "_signed" : "";
  const ir::TypeRef truth = ir::scalar_type(ir::TypeKind::Bool);
  const auto call = [&](const std::string &name, const ir::TypeRef &result = wide_type()) {
    return wide_call(name, result, ir::list(std::move(a), std::move(b)));
  };
  if (op == ir::Op::Greater || op == ir::Op::LessEqual)
    std::swap(a, b);
  if (op == ir::Op::ShiftLeft || op == ir::Op::ShiftRight)
    b = narrow(std::move(b), ir::scalar_type(ir::TypeKind::UInt));
  switch (op) {
  case ir::Op::Add:
    return call("add");
  case ir::Op::Subtract:
    return call("sub");
  case ir::Op::Multiply:
    return call("mul");
  case ir::Op::Divide:
    return call("div" + sign);
  case ir::Op::Remainder:
    return call("rem" + sign);
  case ir::Op::ShiftLeft:
    return call("shl");
  case ir::Op::ShiftRight:
    return call("shr" + sign);
  case ir::Op::Equal:
    return call("equal", truth);
  case ir::Op::NotEqual:
    return ir::logical_not(call("equal", truth));
  case ir::Op::Less:
  case ir::Op::Greater:
    return call("less" + sign, truth);
  case ir::Op::LessEqual:
  case ir::Op::GreaterEqual:
    return ir::logical_not(call("less" + sign, truth));
  default:  // the bitwise operators work on the halves apart
    return ir::binary(op, std::move(a), std::move(b));
  }
}

}  // namespace cutocl::lower
