// Lowers glvalues to the objects that they name.
#include "ir/walk.h"
#include "lower/function_lowering.h"
#include "lower/marks.h"
#include "lower/names.h"
#include "lower/wide.h"

#include <clang/AST/DeclTemplate.h>

namespace cutocl::lower {
namespace {

using namespace clang;
using llvm::dyn_cast;
using llvm::isa;

ir::Expr string(const StringLiteral &literal) { return ir::string(literal.getBytes().str()); }

ir::Expr slot_place(ir::Expr object, const Slot &slot, const ir::TypeRef &type) {
  if (slot.kind == Slot::Kind::Member)
    return ir::member(std::move(object), slot.index);
  const ir::TypeRef qualified =
      ir::with_qualifiers(type, object.type->is_const, object.type->is_volatile);
  return overlay(std::move(object), ir::integer(static_cast<std::int64_t>(slot.offset)), qualified);
}

}  // namespace

ir::Expr FunctionLowering::place(const Expr &expr) {
  ir::Expr result = located(expr, [&] { return lower_place(unwrap(expr)); });
  if (module_.keeps_spelling)
    mark_macros(result, expr);
  return result;
}

ir::Expr FunctionLowering::lower_place(const Expr &expr) {
  if (expr.getType()->isFunctionType())
    refuse(expr);
  if (expr.isPRValue())
    return materialize(expr, "temp");
  if (const auto *immediate = dyn_cast<ConstantExpr>(&expr))
    return ir::deref(
        exactly(immediate->getAPValueResult(), context_.getPointerType(expr.getType())));
  if (const auto *reference = dyn_cast<DeclRefExpr>(&expr))
    return named_place(*reference->getDecl());
  if (const auto *member = dyn_cast<MemberExpr>(&expr)) {
    if (const auto *field = dyn_cast<FieldDecl>(member->getMemberDecl()))
      return field_place(object_of(*member->getBase()), *field);
    discard(*member->getBase());
    return named_place(*member->getMemberDecl());
  }
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(&expr))
    return element_place(*element);
  if (const std::optional<Assignment> assignment = as_assignment(expr))
    return assign(*assignment, Use::Place);
  if (const auto *unary = dyn_cast<UnaryOperator>(&expr); unary && unary->getOpcode() == UO_Deref)
    return ir::deref(pin(value(*unary->getSubExpr())));
  if (const auto *unary = dyn_cast<UnaryOperator>(&expr))
    return complex_part(*unary);
  if (const auto *binary = dyn_cast<BinaryOperator>(&expr))
    return operator_place(*binary);
  if (const auto *invocation = dyn_cast<CallExpr>(&expr))
    return ir::deref(pin(call(*invocation)));
  if (const auto *cast = dyn_cast<CastExpr>(&expr))
    return cast_place(*cast);
  if (const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(&expr))
    return materialize(*temporary->getSubExpr(), "temp", temporary->getExtendingDecl() != nullptr);
  if (const auto *choice = dyn_cast<AbstractConditionalOperator>(&expr))
    return ir::deref(choose(*choice, ir::pointer_to(types_.lower(expr.getType())),
                            [&](const Expr &chosen) { return address(place(chosen)); }));
  if (const auto *literal = dyn_cast<StringLiteral>(&expr))
    return literal->getCharByteWidth() == 1 ? string(*literal)
                                            : ir::use(module_.wide_string(*literal));
  if (const auto *predefined = dyn_cast<PredefinedExpr>(&expr))
    return string(*predefined->getFunctionName());
  if (const auto *literal = dyn_cast<CompoundLiteralExpr>(&expr))
    return materialize(*literal->getInitializer(), "temp", true);
  if (const auto known = places_.find(&expr); known != places_.end())
    return known->second;
  refuse(expr);
}

ir::Expr FunctionLowering::named_place(const ValueDecl &decl) {
  if (const auto known = places_.find(&decl); known != places_.end())
    return known->second;
  if (const auto *binding = dyn_cast<BindingDecl>(&decl))
    return place(*binding->getBinding());
  std::optional<ir::Expr> held;
  if (const auto *argument = dyn_cast<TemplateParamObjectDecl>(&decl))
    held = exactly(argument->getValue(), decl.getType());
  else if (values_.contains(&decl) || find_mark(decl, "work_item"))
    held = load_named(decl);
  if (held)
    return builder_.temporary(readable_name(decl), held->type, held);
  const auto *variable = dyn_cast<VarDecl>(&decl);
  if (variable == nullptr)
    program_.refuse(
        {"function-pointer",
         "'" + source_name(decl) + "' is used as a value, and OpenCL C has no function pointers",
         "pass a functor or a template argument, or call each function from a switch"});
  ir::Expr object = ir::use(module_.variable(*variable));
  return variable->getType()->isReferenceType() ? ir::deref(std::move(object)) : object;
}

ir::Expr FunctionLowering::object_of(const Expr &object_or_pointer) {
  return object_or_pointer.getType()->isPointerType() ? ir::deref(pin(value(object_or_pointer)))
                                                      : place(object_or_pointer);
}

/// `__real__ z` or `__imag__ z`.
ir::Expr FunctionLowering::complex_part(const UnaryOperator &expr) {
  const bool is_imaginary = expr.getOpcode() == UO_Imag;
  if ((!is_imaginary && expr.getOpcode() != UO_Real) ||
      !expr.getSubExpr()->getType()->isAnyComplexType())
    refuse(expr);
  return ir::member(place(*expr.getSubExpr()), is_imaginary ? 1 : 0);
}

ir::Expr FunctionLowering::element_place(const ArraySubscriptExpr &expr) {
  std::vector<ir::Expr> parts = values({expr.getLHS(), expr.getRHS()}, Order::LeftToRight);
  if (!ir::is_pointer(parts[0].type))
    std::swap(parts[0], parts[1]);
  if (!ir::is_pointer(parts[0].type))
    refuse(expr);
  return ir::index(pin(std::move(parts[0])),
                   narrow(std::move(parts[1]), ir::scalar_type(ir::TypeKind::Long)));
}

ir::Expr FunctionLowering::operator_place(const BinaryOperator &expr) {
  if (expr.isCommaOp()) {
    discard(*expr.getLHS());
    return place(*expr.getRHS());
  }
  ir::Expr object = builder_.stabilize(object_of(*expr.getLHS()));  // .* or ->*
  return overlay(std::move(object), pin(value(*expr.getRHS())), types_.lower(expr.getType()));
}

/// The field itself, which for a reference is a pointer.
ir::Expr FunctionLowering::field_storage(ir::Expr object, const FieldDecl &field) {
  if (ir::is_vector(object.type))
    return ir::component(std::move(object), field.getFieldIndex());
  if (field.isBitField() || field.getType()->isSpecificBuiltinType(BuiltinType::LongDouble))
    program_.refuse(
        {"unsupported-construct",
         "this use of the member '" + field.getNameAsString() + "' has no counterpart in OpenCL C",
         field.isBitField() ? "assign to the bit-field directly" : "make it a double"});
  const Slot &slot = types_.layout(*field.getParent()).fields[field.getFieldIndex()];
  return slot_place(std::move(object), slot,
                    slot.kind == Slot::Kind::Member ? nullptr : types_.lower(field.getType()));
}

ir::Expr FunctionLowering::field_place(ir::Expr object, const FieldDecl &field) {
  ir::Expr storage = field_storage(std::move(object), field);
  const bool is_address = field.getType()->isReferenceType() && ir::is_pointer(storage.type);
  return is_address ? ir::deref(std::move(storage)) : storage;
}

ir::Expr FunctionLowering::base_place(ir::Expr object, const CXXRecordDecl &derived,
                                      QualType base) {
  const CXXRecordDecl &definition = *derived.getDefinition();
  const auto *found = llvm::find_if(definition.bases(), [&](const CXXBaseSpecifier &candidate) {
    return context_.hasSameUnqualifiedType(candidate.getType(), base);
  });
  return slot_place(std::move(object),
                    types_.layout(definition).bases[found - definition.bases_begin()],
                    types_.lower(base.getCanonicalType()));
}

BitField FunctionLowering::bit_field(ir::Expr object, const FieldDecl &field) {
  if (is_wide(field.getType()))
    program_.refuse({"unsupported-type", "OpenCL C has no bit-fields of a 128-bit type",
                     "give '" + field.getNameAsString() + "' a type of up to 64 bits"});
  const Slot &slot = types_.layout(*field.getParent()).fields[field.getFieldIndex()];
  const auto widest = static_cast<unsigned>(context_.getTypeSize(field.getType()));
  return {.object = builder_.stabilize(std::move(object)),
          .type = ir::unqualified(types_.lower(field.getType())),
          .first_unit = slot.index,
          .offset = slot.offset,
          .width = std::min(field.getBitWidthValue(context_), widest),
          .is_signed = field.getType()->isSignedIntegerOrEnumerationType()};
}

std::optional<BitField> FunctionLowering::as_bit_field(const Expr &expr) {
  const Expr &named = unwrap(expr);
  if (const auto *reference = dyn_cast<DeclRefExpr>(&named))
    if (const auto *binding = dyn_cast<BindingDecl>(reference->getDecl()))
      return as_bit_field(*binding->getBinding());
  const auto *member = dyn_cast<MemberExpr>(&named);
  const auto *field = member != nullptr ? dyn_cast<FieldDecl>(member->getMemberDecl()) : nullptr;
  if (field == nullptr || !field->isBitField())
    return std::nullopt;
  return bit_field(object_of(*member->getBase()), *field);
}

}  // namespace cutocl::lower
