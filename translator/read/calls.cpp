// Reads calls: of the author's functions, of OpenCL's own, and of our support code.
#include "ir/builtins.h"
#include "ir/walk.h"
#include "read/reader.h"

#include <clang/AST/Attr.h>
#include <llvm/ADT/StringSwitch.h>

namespace cutocl::read {
namespace {

using namespace clang;
using ir::Builtin;
using ir::WorkItem;

/// The threads that call these must be OpenCL's own work-items, which in some forms they are not.
bool knows_work_items(llvm::StringRef name) {
  return name.contains("_group") || name.starts_with("get_") || name.starts_with("__");
}

/// The value of the function in one dimension, in `type`; nothing if it is none of these.
std::optional<ir::Expr> position_in(llvm::StringRef name, unsigned dimension,
                                    const ir::TypeRef &type) {
  const auto item = [&](WorkItem which) {
    const bool is_size = which == WorkItem::BlockSize || which == WorkItem::GridSize;
    return dimension < 3 ? ir::cast(ir::work_item(which, dimension), type)
                         : ir::integer(is_size ? 1 : 0, type);
  };
  const auto times_block = [&](WorkItem which) {
    return ir::binary(ir::Op::Multiply, item(which), item(WorkItem::BlockSize));
  };
  return llvm::StringSwitch<std::optional<ir::Expr>>(name)
      .Case("get_local_id", item(WorkItem::ThreadIndex))
      .Case("get_group_id", item(WorkItem::BlockIndex))
      .Case("get_local_size", item(WorkItem::BlockSize))
      .Case("get_num_groups", item(WorkItem::GridSize))
      .Case("get_global_size", times_block(WorkItem::GridSize))
      .Case("get_global_id",
            ir::binary(ir::Op::Add, times_block(WorkItem::BlockIndex), item(WorkItem::ThreadIndex)))
      .Case("get_global_offset", ir::integer(0, type))
      .Default(std::nullopt);
}

/// The name of the row that does the same, and the operands that this takes.
std::string as_row(llvm::StringRef name, std::vector<ir::Expr> &operands) {
  if (name.ends_with("mem_fence") || name == "barrier") {
    operands.clear();  // each orders all memory
    return name == "barrier" ? "barrier" : "cutocl_threadfence_block";
  }
  if (!name.consume_front("atomic_") && !name.consume_front("atom_"))
    return name.str();
  const ir::TypeRef number = ir::unqualified(operands.at(0).type->element);
  const bool is_wide = ir::size_of(number) == sizeof(std::int64_t);
  if (name == "inc" || name == "dec") {
    operands.push_back(ir::integer(name == "inc" ? 1 : -1, number));
    name = "add";
  } else if (name == "sub" && is_wide) {
    operands.back() = ir::unary(ir::Op::Negate, std::move(operands.back()));
    name = "add";
  }
  return (is_wide ? "atom_" : "atomic_") + name.str();
}

}  // namespace

std::optional<ir::Expr> Reader::position(const Expr &expr, const ir::TypeRef &wanted) {
  const auto *call = llvm::dyn_cast<CallExpr>(expr.IgnoreParens());
  const FunctionDecl *callee = call != nullptr ? call->getDirectCallee() : nullptr;
  if (callee == nullptr || callee->hasBody() || !callee->getName().starts_with("get_") ||
      call->getNumArgs() != 1)
    return std::nullopt;
  const bool is_narrow = ir::size_of(wanted) <= sizeof(int) && !ir::is_bool(wanted);
  const ir::TypeRef type = ir::scalar_type(is_narrow ? ir::TypeKind::UInt : ir::TypeKind::ULong);
  const ir::Expr dimension = value(*call->getArg(0));
  if (const auto known = ir::constant_value(dimension))
    return position_in(callee->getName(), *known, type);
  std::optional<ir::Expr> result = position_in(callee->getName(), 3, type);
  if (ir::has_side_effects(dimension))
    return std::nullopt;
  for (unsigned each = 3; result && each-- > 0;)
    result =
        ir::conditional(ir::binary(ir::Op::Equal, dimension, ir::integer(each, dimension.type)),
                        position_in(callee->getName(), each, type).value_or(*result), *result);
  return result;
}

std::optional<ir::Expr> Reader::macro_call(const BinaryOperator &comma) {
  const auto *mark = comma.isCommaOp() ? llvm::dyn_cast<CallExpr>(comma.getLHS()) : nullptr;
  if (mark == nullptr || mark->getDirectCallee()->getName() != kMacroMark)
    return std::nullopt;
  const auto text = [](const Expr *argument) {
    return llvm::dyn_cast<StringLiteral>(argument->IgnoreParenImpCasts());
  };
  std::vector<ir::Expr> operands;
  for (const Expr *argument : llvm::drop_begin(mark->arguments())) {
    const auto *promotion = llvm::dyn_cast<ImplicitCastExpr>(argument);
    const bool is_promoted = promotion != nullptr && (promotion->getCastKind() == CK_FloatingCast ||
                                                      promotion->getCastKind() == CK_IntegralCast);
    // An instruction must stay a literal, which the macro joins to others.
    operands.push_back(text(argument) != nullptr
                           ? ir::verbatim('"' + text(argument)->getString().str() + '"',
                                          ir::scalar_type(ir::TypeKind::Int))
                           : value(is_promoted ? *promotion->getSubExpr() : *argument));
  }
  return builtin(text(mark->getArg(0))->getString().str(), comma, std::move(operands), true);
}

ir::Expr Reader::builtin(const std::string &name, const Expr &call, std::vector<ir::Expr> operands,
                         bool is_pure) {
  const std::string row_name = as_row(name, operands);
  const bool is_ours = llvm::StringRef(row_name).starts_with_insensitive("cutocl_");
  const ir::TypeRef result = type_of(call);
  const bool has_vectors = ir::is_vector(result) || llvm::any_of(operands, [](const auto &operand) {
                             return ir::is_vector(operand.type);
                           });
  const std::optional<Builtin> row = ir::builtin_named(row_name);
  if (row && (is_ours || !has_vectors || name == "printf")) {
    if (ir::traits_of(*row).meeting.uses_scratch)
      operands.pop_back();
    ir::Expr known = ir::builtin(*row, result, std::move(operands));
    if (ir::builtin_name(known) != row_name)
      source_.give_up(call.getExprLoc(), "'" + name + "' with these types");
    return known;
  }
  if (is_ours || knows_work_items(name))
    source_.give_up(call.getExprLoc(), "'" + name + "'");
  ir::Expr other = ir::builtin(is_pure ? Builtin::OtherFunction : Builtin::OtherProcedure, result,
                               std::move(operands));
  other.text = name;
  return other;
}

ir::Expr Reader::call(const CallExpr &expr) {
  if (std::optional<ir::Expr> place = position(expr, type_of(expr)))
    return std::move(*place);
  const FunctionDecl &callee = *expr.getDirectCallee();
  // Such as NAN and INFINITY.
  if (callee.getBuiltinID() != 0 && expr.isEvaluatable(source_.context()))
    return literal(expr);
  const bool is_authors =
      callee.hasBody() && !source_.is_support(callee.getDefinition()->getLocation());
  if (!is_authors && !callee.hasBody() && !callee.isImplicit() &&
      !source_.context().getSourceManager().isInSystemHeader(callee.getLocation()))
    source_.give_up(expr.getExprLoc(),
                    "'" + callee.getNameAsString() + "', which has no definition");
  std::vector<ir::Expr> operands;
  for (const Expr *argument : expr.arguments()) {
    operands.push_back(value_as(*argument, type_of(*argument)));
    // OpenCL's functions are overloaded, so a conversion to a parameter's type must show.
    if (!is_authors && ir::is_arithmetic(operands.back().type))
      operands.back().is_implicit = false;
  }
  if (is_authors)
    return ir::call(function(callee, false), std::move(operands));
  return builtin(callee.getNameAsString(), expr, std::move(operands), callee.hasAttr<ConstAttr>());
}

}  // namespace cutocl::read
