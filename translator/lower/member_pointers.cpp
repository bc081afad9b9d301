// Lowers pointers to members, with the host's bytes. One to a data member is its offset, or -1 for
// null. One to a member function is the function's number, and the offset of the object it takes.
#include "lower/function_lowering.h"

namespace cutocl::lower {
namespace {

using namespace clang;
using ir::Op;

constexpr unsigned kFunctionField = 0;
constexpr unsigned kOffsetField = 1;

ir::Expr field_of(const ir::Expr &pointer, unsigned field) {
  if (pointer.kind != ir::ExprKind::Aggregate)
    return ir::member(pointer, field);
  return field < pointer.operands.size() ? pointer.operands[field]
                                         : ir::zero(pointer.type->record->fields[field].type);
}

ir::Expr names_member(const ir::Expr &pointer) {
  if (!ir::is_record(pointer.type))
    return ir::binary(Op::NotEqual, pointer, ir::integer(-1, pointer.type));
  ir::Expr function = field_of(pointer, kFunctionField);
  ir::Expr none = ir::zero(function.type);
  return ir::binary(Op::NotEqual, std::move(function), std::move(none));
}

const CXXRecordDecl *member_owner(QualType member_pointer) {
  return member_pointer->castAs<MemberPointerType>()->getClass()->getAsCXXRecordDecl();
}

}  // namespace

ir::Expr FunctionLowering::member_pointer(const UnaryOperator &expr) {
  Expr::EvalResult result;
  if (!expr.EvaluateAsRValue(result, context_))
    refuse(expr);
  return exactly(result.Val, expr.getType());
}

ir::Expr FunctionLowering::cast_member_pointer(const CastExpr &expr) {
  const Expr &source = *expr.getSubExpr();
  if (expr.getCastKind() == CK_NullToMemberPointer) {
    discard(source);
    return zero(expr.getType());
  }
  if (expr.getCastKind() == CK_MemberPointerToBoolean)
    return names_member(source.getType()->isMemberDataPointerType()
                            ? value(source)
                            : builder_.freeze(value(source), "member"));
  std::int64_t shift = 0;
  if (expr.getCastKind() == CK_BaseToDerivedMemberPointer)
    shift = base_offset(expr, member_owner(expr.getType()));
  else if (expr.getCastKind() == CK_DerivedToBaseMemberPointer)
    shift = -base_offset(expr, member_owner(source.getType()));
  if (shift == 0)
    return value(source);
  if (Expr::EvalResult known; expr.EvaluateAsRValue(known, context_) && !known.HasSideEffects)
    return exactly(known.Val, expr.getType());

  const ir::Expr pointer = builder_.freeze(value(source), "member");
  const auto shifted = [&](ir::Expr offset) {
    ir::Expr distance = ir::integer(std::abs(shift), ir::unqualified(offset.type));
    return ir::binary(shift > 0 ? Op::Add : Op::Subtract, std::move(offset), std::move(distance));
  };
  if (!ir::is_record(pointer.type))
    return ir::conditional(names_member(pointer), shifted(pointer), pointer);
  return ir::aggregate(type_of(expr), ir::list(field_of(pointer, kFunctionField),
                                               shifted(field_of(pointer, kOffsetField))));
}

/// Null pointers are equal whatever their offsets.
ir::Expr FunctionLowering::compare_member_functions(const BinaryOperator &expr) {
  std::vector<ir::Expr> sides = values({expr.getLHS(), expr.getRHS()}, Order::Unspecified);
  const ir::Expr a = builder_.freeze(std::move(sides[0]), "left");
  const ir::Expr b = builder_.freeze(std::move(sides[1]), "right");
  const auto agree_in = [&](unsigned field) {
    return ir::binary(Op::Equal, field_of(a, field), field_of(b, field));
  };
  ir::Expr same =
      ir::binary(Op::And, agree_in(kFunctionField),
                 ir::binary(Op::Or, ir::logical_not(names_member(a)), agree_in(kOffsetField)));
  return expr.getOpcode() == BO_EQ ? same : ir::logical_not(std::move(same));
}

ir::Expr FunctionLowering::call_member_pointer(const CallExpr &expr, const BinaryOperator &through,
                                               const ir::Expr *result) {
  const auto *type = through.getRHS()->getType()->getPointeeType()->castAs<FunctionProtoType>();
  if (type->isVariadic())
    refuse(expr);
  ir::Function &dispatcher = module_.pointers().dispatcher(*type, /*is_member=*/true, context_);
  ir::Expr object = builder_.freeze(address(object_of(*through.getLHS())), "object");
  const ir::Expr pointer = builder_.freeze(value(*through.getRHS()), "member");
  std::vector<Fragment> leading;
  if (result != nullptr)
    leading.push_back({{}, address(*result)});
  leading.push_back({{}, field_of(pointer, kFunctionField)});
  ir::Expr bytes = ir::cast(std::move(object), dispatcher.parameters[leading.size()]->type);
  leading.push_back({{}, ir::binary(Op::Add, std::move(bytes), field_of(pointer, kOffsetField))});
  return invoke(dispatcher, std::move(leading), {expr.getArgs(), expr.getNumArgs()},
                Order::LeftToRight);
}

}  // namespace cutocl::lower
