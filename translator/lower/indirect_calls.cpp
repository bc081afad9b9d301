// Lowers the uses of functions as values, and the calls through them.
#include "lower/function_lowering.h"
#include "lower/names.h"

#include <clang/Basic/Builtins.h>

namespace cutocl::lower {

using namespace clang;
using llvm::dyn_cast;

ir::Expr ModuleLowering::function_number(const FunctionDecl &function) {
  const auto number = static_cast<std::int64_t>(pointers_.number_of(function));
  return named({.name = readable_name(behind_invoker(function)) + "_pointer",
                .value = ir::integer(number, number_type())});
}

/// A function is no object, so a reference to one holds its number as a pointer does.
ir::Expr FunctionLowering::function_number(const Expr &designator) {
  const Expr &expr = unwrap(designator);
  const auto *member = dyn_cast<MemberExpr>(&expr);
  const auto *reference = dyn_cast<DeclRefExpr>(&expr);
  const ValueDecl *named = member != nullptr      ? member->getMemberDecl()
                           : reference != nullptr ? reference->getDecl()
                                                  : nullptr;
  if (const auto *field = llvm::dyn_cast_or_null<FieldDecl>(named))
    return field_storage(object_of(*member->getBase()), *field);
  if (member != nullptr)
    discard(*member->getBase());
  if (const auto *function = llvm::dyn_cast_or_null<FunctionDecl>(named))
    return module_.function_number(*function);
  if (const auto known = places_.find(named); known != places_.end())
    return known->second;
  if (const auto *unary = dyn_cast<UnaryOperator>(&expr))
    return value(*unary->getSubExpr());
  if (const auto *cast = dyn_cast<CastExpr>(&expr))
    return function_number(*cast->getSubExpr());
  if (const auto *choice = dyn_cast<ConditionalOperator>(&expr))
    return choose(*choice, number_type(),
                  [&](const Expr &chosen) { return function_number(chosen); });
  const auto *invocation = dyn_cast<CallExpr>(&expr);
  if (invocation == nullptr)
    refuse(expr);
  const unsigned id = invocation->getBuiltinCallee();
  return id == Builtin::BIforward || id == Builtin::BImove ? function_number(*invocation->getArg(0))
                                                           : call(*invocation);
}

ir::Expr FunctionLowering::call_pointer(const CallExpr &expr, const ir::Expr *result) {
  const Expr &pointer = *expr.getCallee();
  if (const auto *through = dyn_cast<BinaryOperator>(pointer.IgnoreParens());
      through != nullptr && through->isPtrMemOp())
    return call_member_pointer(expr, *through, result);
  const auto *type = pointer.getType()->getPointeeType()->castAs<FunctionProtoType>();
  if (type->isVariadic())
    refuse(expr);
  std::vector<Fragment> leading;
  if (result != nullptr)
    leading.push_back({{}, address(*result)});
  leading.push_back(builder_.fragment([&] { return value(pointer); }));
  return invoke(module_.pointers().dispatcher(*type, /*is_member=*/false, context_),
                std::move(leading), {expr.getArgs(), expr.getNumArgs()}, Order::LeftToRight);
}

}  // namespace cutocl::lower
