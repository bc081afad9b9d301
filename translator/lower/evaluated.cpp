// Lowers values that C++ computes at compile time, where running the same code could give others.
#include "lower/function_lowering.h"
#include "lower/image.h"

#include <clang/AST/DeclTemplate.h>

namespace cutocl::lower {
namespace {

using namespace clang;

llvm::FoldingSetNodeID identity_of(const APValue &value) {
  llvm::FoldingSetNodeID id;
  value.Profile(id);
  return id;
}

/// C++ tries constexpr variables, const integers and references; nvcc, every const scalar.
std::optional<APValue> try_as_constant(const VarDecl &decl) {
  const QualType type = decl.getType();
  if (decl.hasInit() && decl.hasConstantInitialization() && decl.evaluateValue() != nullptr)
    return *decl.evaluateValue();
  llvm::SmallVector<PartialDiagnosticAt> objections;
  Expr::EvalResult result;
  result.Diag = &objections;
  if (decl.hasInit() && type->isScalarType() && type.isConstQualified() &&
      !type.isVolatileQualified() &&
      decl.getInit()->EvaluateAsConstantExpr(result, decl.getASTContext()) && objections.empty())
    return result.Val;
  return std::nullopt;
}

}  // namespace

ir::Expr FunctionLowering::zero(QualType type) {
  return decode(make_zero_image(type, context_).bytes, ir::unqualified(types_.lower(type)));
}

ir::Expr FunctionLowering::exactly(const APValue &value, QualType type) {
  const auto address_in = [&](const Image::Pointer &pointer, const ir::TypeRef &lowered) {
    if (std::optional<ir::Expr> number = module_.number_in(pointer))
      return *number;
    const auto *named = pointer.target.dyn_cast<const ValueDecl *>();
    const auto *text =
        llvm::dyn_cast_or_null<StringLiteral>(pointer.target.dyn_cast<const Expr *>());
    if (!llvm::isa_and_present<VarDecl, TemplateParamObjectDecl>(named) && text == nullptr)
      program_.refuse({"unsupported-construct",
                       "this constant holds the address of an object without a name",
                       "point it to a __device__ variable"});
    ir::Expr object = named != nullptr ? named_place(*named) : place(*text);
    if (ir::is_array(object.type))
      object = ir::deref(ir::decay(std::move(object)));
    if (!ir::is_pointer(lowered))  // a union's wider member, or packed bytes
      return ir::cast(address(overlay(std::move(object), ir::integer(pointer.addend),
                                      ir::scalar_type(ir::TypeKind::Char))),
                      lowered);
    return address(overlay(std::move(object), ir::integer(pointer.addend), lowered->element));
  };
  return decode(make_image(value, type, context_), ir::unqualified(types_.lower(type)), address_in);
}

/// Some initialisers are first tried as constants, with is_constant_evaluated() true. Nothing if
/// running this one gives the same.
std::optional<ir::Expr> FunctionLowering::constant_initialization(const VarDecl &decl) {
  const std::optional<APValue> constant = try_as_constant(decl);
  if (!constant)
    return std::nullopt;
  const Expr *init = decl.getInit();
  Expr::EvalResult running;
  const bool runs = decl.getType()->isReferenceType() ? init->EvaluateAsLValue(running, context_)
                                                      : init->EvaluateAsRValue(running, context_);
  if (runs && identity_of(running.Val) == identity_of(*constant))
    return std::nullopt;
  // Conditions that are decided at translation read the variable through this cache.
  if (APValue *cached = decl.evaluateValue())
    *cached = *constant;
  return exactly(*constant, decl.getType());
}

}  // namespace cutocl::lower
