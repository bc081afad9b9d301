// Lowers the declarations of automatic variables.
#include "ir/walk.h"
#include "lower/function_lowering.h"

namespace cutocl::lower {
namespace {

using namespace clang;
using llvm::dyn_cast;

std::string local_name(const VarDecl &decl) {
  if (const auto *group = dyn_cast<DecompositionDecl>(&decl)) {
    std::string joined;
    for (const BindingDecl *part : group->bindings())
      joined += (joined.empty() ? "" : "_") + part->getNameAsString();
    return joined;
  }
  if (decl.getIdentifier() == nullptr)
    return "inner";
  // The variables of a range-based loop are called __range1, __begin1 and __end1.
  const llvm::StringRef name = decl.getName();
  if (!decl.isImplicit() || !name.starts_with("__"))
    return name.str();
  return name.starts_with("__begin") ? "it" : name.ltrim('_').rtrim("0123456789").str();
}

/// Whether the place stays the same object without anything being remembered.
bool is_named_part(const ir::Expr &place) {
  return place.kind == ir::ExprKind::Variable ||
         (place.kind == ir::ExprKind::Member && is_named_part(place.operands[0]));
}

}  // namespace

void FunctionLowering::declare_object(const VarDecl &decl, std::string name) {
  const Expr *init = decl.getInit();
  const bool is_destroyed = decl.needsDestruction(context_) != QualType::DK_none;
  ir::Variable &variable = builder_.local(std::move(name), module_.declared_type(decl));
  variable.alignment = decl.getMaxAlignment() / 8;
  variable.location = unit_.locate(decl.getLocation());

  std::optional<ir::Expr> known;
  if (decl.isConstexpr() && decl.evaluateValue() != nullptr &&
      !module_.is_plain_constant(*init, context_))
    known = module_.computed(*decl.evaluateValue(), decl.getType(), context_);
  if (!known)
    known = constant_initialization(decl);
  const bool names_itself = any_node(init, [&](const Stmt &node) {
    const auto *reference = dyn_cast<DeclRefExpr>(&node);
    return reference != nullptr && reference->getDecl() == &decl;
  });
  const bool is_built = !known && init != nullptr && (names_itself || module_.needs_place(*init));
  if (is_built || is_destroyed)
    variable.type = ir::without_const(variable.type);
  const bool is_result = result_ && decl.isNRVOVariable();
  const ir::Expr object = is_result ? *result_ : ir::use(variable);
  places_[&decl] = object;

  if (known && is_result) {
    store_object(object, std::move(*known), decl.getType());
  } else if (known || init == nullptr) {
    if (!is_result)
      builder_.emit(ir::declare(variable, std::move(known)));
  } else if (is_built) {
    if (!is_result)
      builder_.emit(ir::declare(variable));
    full_expression([&] { initialize(object, *init); });
  } else {
    full_expression(
        [&] { builder_.emit(ir::declare(variable, coerce(value(*init), variable.type))); });
  }
  if (is_destroyed)
    destroy_later({object, decl.getType(), std::nullopt, &decl}, true);
}

void FunctionLowering::declare(const VarDecl &decl) {
  std::string name = local_name(decl);
  if (!decl.getType()->isReferenceType()) {
    declare_object(decl, std::move(name));
  } else if (std::optional<ir::Expr> known = constant_initialization(decl)) {
    places_[&decl] = ir::is_pointer(known->type) ? ir::deref(std::move(*known)) : *known;
  } else if (decl.getType()->isFunctionReferenceType()) {
    ir::Expr number = full_value([&] { return function_number(*decl.getInit()); });
    places_[&decl] = builder_.temporary(name, types_.lower(decl.getType()), std::move(number));
  } else {
    const size_t earlier = scopes_.back().cleanups.size();
    full_expression([&] {
      const auto *extended = dyn_cast<MaterializeTemporaryExpr>(&unwrap(*decl.getInit()));
      ir::Expr object = extended != nullptr ? materialize(*extended->getSubExpr(), name, true)
                                            : place(*decl.getInit());
      const bool is_unnamed = decl.isImplicit() || llvm::isa<DecompositionDecl>(decl);
      if (extended == nullptr && !(is_unnamed && is_named_part(object))) {
        const ir::TypeRef type = types_.lower(decl.getType());
        object =
            ir::deref(builder_.temporary(name, type, coerce(address(std::move(object)), type)));
      }
      places_[&decl] = std::move(object);
    });
    for (Cleanup &cleanup : llvm::drop_begin(scopes_.back().cleanups, earlier))
      cleanup.variable = &decl;
  }
  if (const auto *group = dyn_cast<DecompositionDecl>(&decl))
    for (const BindingDecl *part : group->bindings())
      if (const VarDecl *holder = part->getHoldingVar())
        declare(*holder);
}

}  // namespace cutocl::lower
