// Lowers expressions for their value, or for their effects alone.
#include "ir/walk.h"
#include "lower/function_lowering.h"
#include "lower/literals.h"
#include "lower/marks.h"
#include "lower/wide.h"

namespace cutocl::lower {
namespace {

using namespace clang;
using llvm::dyn_cast;
using llvm::isa;

std::optional<ir::WorkItem> work_item_of(const ValueDecl &decl) {
  if (!find_mark(decl, "work_item"))
    return std::nullopt;
  return llvm::StringSwitch<ir::WorkItem>(decl.getName())
      .Case("threadIdx", ir::WorkItem::ThreadIndex)
      .Case("blockIdx", ir::WorkItem::BlockIndex)
      .Case("blockDim", ir::WorkItem::BlockSize)
      .Default(ir::WorkItem::GridSize);
}

Refused explain(const Stmt &construct) {
  if (isa<CXXThrowExpr, CXXTryStmt>(construct))
    return {"unsupported-construct", "device code has no exceptions", "return an error code"};
  if (isa<CXXTypeidExpr, CXXDynamicCastExpr>(construct))
    return {"unsupported-construct", "device code has no run-time type information",
            "keep a tag in the object, and use static_cast"};
  return {"unsupported-construct",
          std::string("this construct (") + construct.getStmtClassName() +
              ") has no counterpart in OpenCL C",
          "rewrite it in plainer C++"};
}

}  // namespace

void FunctionLowering::refuse(const Stmt &construct) {
  if (expansion_depth_ == 0)
    program_.move_to(unit_.locate(construct.getBeginLoc()));
  program_.refuse(explain(construct));
}

ir::TypeRef FunctionLowering::type_of(const Expr &expr) {
  return ir::unqualified(types_.lower(expr.getType()));
}

/// Runs `produce` at the expression's line, and marks its result with it.
ir::Expr FunctionLowering::located(const Expr &expr, Producer produce) {
  const Location outer = program_.here();
  if (expansion_depth_ == 0 && expr.getExprLoc().isValid())
    program_.move_to(unit_.locate(expr.getExprLoc()));
  ir::Expr result = produce();
  result.location = program_.here();
  program_.move_to(outer);
  return result;
}

llvm::SaveAndRestore<const Expr *> FunctionLowering::note_default(const Expr &expr) {
  const bool is_outermost =
      default_use_ == nullptr && isa<CXXDefaultArgExpr, CXXDefaultInitExpr>(expr);
  return {default_use_, is_outermost ? &expr : default_use_};
}

std::optional<ir::Expr> FunctionLowering::folded(const Expr &expr) {
  Expr::EvalResult result;
  if (!expr.EvaluateAsRValue(result, context_) || result.HasSideEffects ||
      result.HasUndefinedBehavior)
    return std::nullopt;
  return module_.computed(result.Val, expr.getType(), context_);
}

/// The outcome of a condition that template arguments settle.
std::optional<bool> FunctionLowering::decided(const Expr &condition) {
  Expr::EvalResult result;
  if (!folds_conditions_ || !condition.EvaluateAsInt(result, context_))
    return std::nullopt;
  return !result.Val.getInt().isZero();
}

ir::Expr FunctionLowering::value(const Expr &expr) {
  return located(expr, [&] {
    const Expr &inner = unwrap(expr);
    ir::Expr result = inner.isGLValue() ? load(inner) : lower_value(inner);
    if (expr.getExprLoc().isMacroID() && expansion_depth_ == 0)
      result = module_.name_macro(std::move(result), expr, context_);
    return module_.keeps_spelling ? as_written(std::move(result), expr) : result;
  });
}

ir::Expr FunctionLowering::lower_value(const Expr &expr) {
  if (const auto *immediate = dyn_cast<ConstantExpr>(&expr))
    return expr.getType()->isVoidType() ? nothing()
                                        : exactly(immediate->getAPValueResult(), expr.getType());
  if (module_.needs_place(expr))
    return materialize(expr, "temp");
  if (const auto *cast = dyn_cast<CastExpr>(&expr))
    return cast_value(*cast);
  if (const std::optional<Assignment> assignment = as_assignment(expr))
    return assign(*assignment, Use::Value);
  if (const auto *operation = dyn_cast<BinaryOperator>(&expr))
    return binary(*operation);
  if (const auto *operation = dyn_cast<UnaryOperator>(&expr))
    return unary(*operation);
  if (const auto *invocation = dyn_cast<CallExpr>(&expr))
    return call(*invocation);
  if (const auto *choice = dyn_cast<AbstractConditionalOperator>(&expr))
    return choose(*choice, type_of(expr), [&](const Expr &chosen) { return value(chosen); });
  if (const auto *construction = dyn_cast<CXXConstructExpr>(&expr))
    return construction_value(*construction);
  if (const std::optional<InitList> list = as_init_list(expr))
    return list_value(expr, *list);
  if (const auto *reference = dyn_cast<DeclRefExpr>(&expr))
    if (std::optional<ir::Expr> named = load_named(*reference->getDecl()))
      return *named;
  if (const auto *member = dyn_cast<MemberExpr>(&expr))
    if (std::optional<ir::Expr> named = load_member(*member))
      return *named;
  if (isa<CXXThisExpr>(expr) && self_)
    return address(*self_);
  if (isa<ArrayInitIndexExpr>(expr) && array_index_)
    return *array_index_;
  if (const auto *list = dyn_cast<CXXStdInitializerListExpr>(&expr)) {
    ir::Expr array = place(*list->getSubExpr());
    const ir::TypeRef type = type_of(expr);
    ir::Expr count =
        ir::integer(static_cast<std::int64_t>(array.type->count), type->record->fields[1].type);
    return ir::aggregate(type,
                         ir::list(coerce(ir::decay(std::move(array)), type->record->fields[0].type),
                                  std::move(count)));
  }
  if (const auto *creation = dyn_cast<CXXNewExpr>(&expr))
    return new_expression(*creation);
  if (const auto *deletion = dyn_cast<CXXDeleteExpr>(&expr))
    return delete_expression(*deletion);
  if (const auto *block = dyn_cast<StmtExpr>(&expr))
    return statement_expression(*block);
  if (const auto known = values_.find(&expr); known != values_.end())
    return known->second;
  if (const auto *where = dyn_cast<SourceLocExpr>(&expr))
    return exactly(where->EvaluateInContext(context_, default_use_), expr.getType());
  if (expr.getType()->isVoidType() && isa<CXXScalarValueInitExpr>(expr))
    return nothing();
  if (expr.getType()->isVoidType())
    refuse(expr);
  if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(expr))
    return zero(expr.getType());
  if (!is_wide(expr.getType()))
    if (std::optional<ir::Expr> literal = lower_literal(expr, type_of(expr), context_))
      return *literal;
  std::optional<ir::Expr> constant = folded(expr);  // sizeof, offsetof, type traits and the like
  if (!constant)
    refuse(expr);
  return *constant;
}

std::optional<ir::Expr> FunctionLowering::load_named(const ValueDecl &decl) {
  if (const auto known = values_.find(&decl); known != values_.end())
    return known->second;
  if (places_.contains(&decl))
    return std::nullopt;
  if (const auto *enumerator = dyn_cast<EnumConstantDecl>(&decl))
    return module_.enumerator(*enumerator);
  if (const std::optional<ir::WorkItem> item = work_item_of(decl))
    return ir::aggregate(
        types_.lower(decl.getType()),
        ir::list(ir::work_item(*item, 0), ir::work_item(*item, 1), ir::work_item(*item, 2)));
  const auto *variable = dyn_cast<VarDecl>(&decl);
  return variable != nullptr ? module_.constant(*variable) : std::nullopt;
}

/// Whether the glvalue only wraps a value, so that its members can be read without storing it.
bool FunctionLowering::is_plain_value(const Expr &glvalue) const {
  const Expr &expr = unwrap(glvalue);
  if (const auto *reference = dyn_cast<DeclRefExpr>(&expr))
    return values_.contains(reference->getDecl()) || work_item_of(*reference->getDecl());
  return isa<MaterializeTemporaryExpr>(expr) && Types::is_value(expr.getType());
}

std::optional<ir::Expr> FunctionLowering::load_member(const MemberExpr &expr) {
  const auto *field = dyn_cast<FieldDecl>(expr.getMemberDecl());
  if (field == nullptr) {
    std::optional<ir::Expr> constant = load_named(*expr.getMemberDecl());
    if (constant)
      discard(*expr.getBase());
    return constant;
  }
  if (expr.isArrow() || !is_plain_value(*expr.getBase()) || field->getType()->isReferenceType() ||
      field->isPotentiallyOverlapping() || field->isBitField())
    return std::nullopt;
  ir::Expr part = field_storage(value(*expr.getBase()), *field);
  const ir::Expr &object = part.operands[0];
  if (object.kind == ir::ExprKind::Aggregate && !ir::has_side_effects(object) &&
      !field->getParent()->isUnion() && part.index < object.operands.size() &&
      (ir::is_vector(object.type) ||
       llvm::none_of(
           object.type->record->fields, [](const ir::Field &each) { return each.is_padding; })))
    return pin(object.operands[part.index]);
  return part;
}

ir::Expr FunctionLowering::load(const Expr &expr) {
  if (Types::is_empty(expr.getType())) {
    discard(expr);
    return ir::zero(type_of(expr));
  }
  if (const std::optional<BitField> field = as_bit_field(expr))
    return read_bits(*field);
  std::optional<ir::Expr> direct;
  if (const auto *reference = dyn_cast<DeclRefExpr>(&expr))
    direct = load_named(*reference->getDecl());
  else if (const auto *member = dyn_cast<MemberExpr>(&expr))
    direct = load_member(*member);
  else if (const std::optional<Assignment> assignment = as_assignment(expr))
    direct = assign(*assignment, Use::Value);
  else if (const auto *choice = dyn_cast<AbstractConditionalOperator>(&expr))
    direct = choose(*choice, type_of(expr), [&](const Expr &chosen) { return value(chosen); });
  else if (const auto *comma = dyn_cast<BinaryOperator>(&expr); comma && comma->isCommaOp())
    direct = binary(*comma);
  else if (const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(&expr))
    direct = pin(value(*temporary->getSubExpr()));
  return direct ? std::move(*direct) : lower_place(expr);
}

ir::Expr FunctionLowering::operand(const Expr &expr, const ir::TypeRef &type,
                                   const std::string &name) {
  const Expr &inner = unwrap(expr);
  const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(&inner);
  if (temporary != nullptr && ir::is_pointer(type))
    return coerce(address(materialize(*temporary->getSubExpr(), name,
                                      temporary->getExtendingDecl() != nullptr)),
                  type);
  if (ir::is_pointer(type) && expr.isPRValue() && expr.getType()->isRecordType())
    return coerce(address(materialize(inner, name)), type);
  if (expr.getType()->isFunctionType())
    return function_number(expr);
  if (expr.isGLValue() && ir::is_pointer(type))
    return coerce(address(place(expr)), type);
  return coerce(value(expr), type);
}

void FunctionLowering::discard(const Expr &discarded) {
  const Expr &expr = unwrap(discarded);
  if (const auto *reference = dyn_cast<DeclRefExpr>(&expr)) {
    if (const auto argument = values_.find(reference->getDecl()); argument != values_.end())
      builder_.perform(argument->second);
    return;
  }
  const auto *cast = dyn_cast<CastExpr>(&expr);
  const auto *comma = dyn_cast<BinaryOperator>(&expr);
  const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(&expr);
  if (cast != nullptr && cast->getCastKind() != CK_Dynamic) {
    discard(*cast->getSubExpr());
  } else if (temporary != nullptr) {
    discard(*temporary->getSubExpr());
  } else if (comma != nullptr && comma->isCommaOp()) {
    discard(*comma->getLHS());
    discard(*comma->getRHS());
  } else if (const auto *choice = dyn_cast<AbstractConditionalOperator>(&expr)) {
    branch(*choice, [&](const Expr &chosen) { discard(chosen); });
  } else if (const std::optional<Assignment> assignment = as_assignment(expr)) {
    builder_.perform(located(expr, [&] { return assign(*assignment, Use::Effect); }));
  } else if (const auto *member = dyn_cast<MemberExpr>(&expr)) {
    discard(*member->getBase());
  } else {
    builder_.perform(expr.isGLValue() ? place(expr) : value(expr));
  }
}

}  // namespace cutocl::lower
