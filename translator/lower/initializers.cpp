// Lowers the making of objects: constructors, braced lists and closures.
#include "ir/walk.h"
#include "lower/function_lowering.h"

#include <clang/AST/RecordLayout.h>

namespace cutocl::lower {
namespace {

using namespace clang;
using llvm::dyn_cast;
using llvm::isa;

llvm::ArrayRef<const Expr *> arguments_of(const CXXConstructExpr &expr) {
  return {expr.getArgs(), expr.getNumArgs()};
}

Order order_of(const CXXConstructExpr &expr) {
  return expr.isListInitialization() ? Order::LeftToRight : Order::Unspecified;
}

/// Copies the members that start below `end`, and so none of the tail padding.
void copy_members(const ir::Expr &to, const ir::Expr &from, std::uint64_t end, Builder &builder) {
  for (const auto [i, field] : llvm::enumerate(to.type->record->fields)) {
    if (field.is_padding || field.offset >= end)
      continue;
    if (ir::is_record(field.type) && field.offset + ir::size_of(field.type) > end)
      copy_members(ir::member(to, i), ir::member(from, i), end - field.offset, builder);
    else
      builder.store(ir::member(to, i), ir::member(from, i));
  }
}

/// Whether the place ends an object that a pointer leads to, which may be a base of a larger one.
bool may_end_a_base(const ir::Expr &place) {
  if (place.kind != ir::ExprKind::Member)
    return place.kind == ir::ExprKind::Deref;
  const ir::Expr &owner = place.operands[0];
  return llvm::all_of(llvm::drop_begin(owner.type->record->fields, place.index + 1),
                      [](const ir::Field &field) { return field.is_padding; }) &&
         may_end_a_base(owner);
}

}  // namespace

void FunctionLowering::store_object(ir::Expr place, ir::Expr source, QualType type) {
  if (Types::is_empty(type)) {  // its one byte may belong to another object
    builder_.perform(std::move(source));
    builder_.perform(std::move(place));
  } else if (may_end_a_base(place) && ir::is_record(place.type) && Types::lends_padding(type)) {
    const ir::TypeRef lowered = source.type;
    const ir::Expr from = ir::is_lvalue(source)
                              ? builder_.stabilize(std::move(source))
                              : builder_.temporary("value", lowered, std::move(source));
    copy_members(builder_.stabilize(std::move(place)), from,
                 context_.getTypeInfoDataSizeInChars(type).Width.getQuantity(), builder_);
  } else {
    builder_.store(std::move(place), std::move(source));
  }
}

void FunctionLowering::initialize(const ir::Expr &object, const Expr &init) {
  const Expr &expr = unwrap(init);
  if (!module_.needs_place(expr) || isa<ConstantExpr>(expr)) {
    store_object(object, value(init), init.getType());
  } else if (const auto *construction = dyn_cast<CXXConstructExpr>(&expr)) {
    located(expr, [&] {
      construct(object, *construction);
      return nothing();
    });
  } else if (const std::optional<InitList> list = as_init_list(expr)) {
    initialize_from_list(object, expr, *list);
  } else if (const auto *invocation = dyn_cast<CallExpr>(&expr)) {
    builder_.perform(located(expr, [&] { return call(*invocation, &object); }));
  } else if (const auto *choice = dyn_cast<AbstractConditionalOperator>(&expr)) {
    branch(*choice, [&](const Expr &chosen) { initialize(object, chosen); });
  } else if (const auto *comma = dyn_cast<BinaryOperator>(&expr); comma && comma->isCommaOp()) {
    discard(*comma->getLHS());
    initialize(object, *comma->getRHS());
  } else if (const auto *copy = dyn_cast<ArrayInitLoopExpr>(&expr)) {
    const ir::Expr source = builder_.stabilize(place(*copy->getCommonExpr()->getSourceExpr()));
    places_[copy->getCommonExpr()] = source;
    builder_.repeat(0, object.type->count, [&](const ir::Expr &i) {
      const std::optional<ir::Expr> outer = std::exchange(array_index_, i);
      full_expression([&] { initialize(ir::index(object, i), *copy->getSubExpr()); });
      array_index_ = outer;
    });
  } else if (const auto *inherited = dyn_cast<CXXInheritedCtorInitExpr>(&expr)) {
    construct_inherited(object, *inherited);
  } else if (isa<ImplicitValueInitExpr>(expr)) {
    store_object(object, zero(expr.getType()), expr.getType());
  } else {
    refuse(expr);
  }
}

void FunctionLowering::initialize_field(const ir::Expr &object, const FieldDecl &field,
                                        const Expr &init) {
  const llvm::SaveAndRestore use = note_default(init);
  if (field.isBitField()) {
    write_bits(bit_field(object, field), value(init), builder_);
    return;
  }
  const ir::Expr storage = field_storage(object, field);
  if (field.getType()->isReferenceType())
    builder_.store(storage, operand(init, storage.type, field.getNameAsString()));
  else
    initialize(storage, init);
}

void FunctionLowering::initialize_from_list(const ir::Expr &object, const Expr &expr,
                                            const InitList &list) {
  if (ir::is_array(object.type)) {
    for (const auto [i, part] : llvm::enumerate(list.parts))
      initialize(ir::index(object, ir::integer(static_cast<std::int64_t>(i))), *part);
    if (list.filler != nullptr)
      builder_.repeat(list.parts.size(), object.type->count, [&](const ir::Expr &i) {
        full_expression([&] { initialize(ir::index(object, i), *list.filler); });
      });
    return;
  }
  const CXXRecordDecl &record = *expr.getType()->getAsCXXRecordDecl();
  if (record.isUnion() ||
      llvm::any_of(record.fields(), [](auto *field) { return field->isBitField(); }))
    store_object(object, zero(expr.getType()), expr.getType());
  const auto *part = list.parts.begin();
  for (const CXXBaseSpecifier &base : record.bases())
    initialize(base_place(object, record, base.getType()), **part++);
  for (const FieldDecl *field : record.fields()) {
    if (part == list.parts.end() || field->isUnnamedBitField() ||
        (record.isUnion() && field != list.union_field))
      continue;
    // A member's default initialiser sees the new object as `this`.
    const std::optional<ir::Expr> outer = self_;
    if (isa<CXXDefaultInitExpr>(*part))
      self_ = object;
    initialize_field(object, *field, **part++);
    self_ = outer;
  }
}

void FunctionLowering::construct(const ir::Expr &object, const CXXConstructExpr &expr) {
  const CXXConstructorDecl &constructor = *expr.getConstructor();
  const QualType type = context_.getBaseElementType(expr.getType());
  if (constructor.isTrivial() && expr.getNumArgs() == 0 && !expr.requiresZeroInitialization())
    return;
  if (ir::is_array(object.type)) {
    builder_.repeat(0, object.type->count, [&](const ir::Expr &i) {
      full_expression([&] { construct(ir::index(object, i), expr); });
    });
    return;
  }
  if (constructor.isTrivial() || module_.returns_object(constructor)) {
    const bool is_zeroed = constructor.isTrivial() && expr.getNumArgs() == 0;  // maybe one of many
    store_object(object, is_zeroed ? zero(type) : construction_value(expr), type);
    return;
  }
  const CXXConstructionKind kind = expr.getConstructionKind();
  if (expr.requiresZeroInitialization() && kind != CXXConstructionKind::Complete)
    zero_base(object, type);
  else if (expr.requiresZeroInitialization())
    store_object(object, zero(type), type);
  builder_.perform(invoke(constructor_for(constructor, kind),
                          ir::list(Fragment{{}, address(object)}), arguments_of(expr),
                          order_of(expr)));
}

/// The virtual bases in a base's struct are not its own.
void FunctionLowering::zero_base(const ir::Expr &object, QualType type) {
  const CXXRecordDecl &record = *type->getAsCXXRecordDecl();
  if (record.getNumVBases() == 0)
    store_object(object, zero(type), type);
  else
    copy_members(object, builder_.temporary("zeros", object.type, zero(type)),
                 context_.getASTRecordLayout(&record).getNonVirtualSize().getQuantity(), builder_);
}

void FunctionLowering::construct_inherited(const ir::Expr &object,
                                           const CXXInheritedCtorInitExpr &expr) {
  ir::Function &constructor = constructor_for(*expr.getConstructor(), expr.getConstructionKind());
  const bool returns_object = !ir::is_void(constructor.result);
  std::vector<Fragment> arguments;
  if (!returns_object)
    arguments.push_back({{}, address(object)});
  for (ir::Variable *parameter :
       llvm::ArrayRef(function_->parameters).take_back(decl_->getNumParams()))
    arguments.push_back({{}, ir::use(*parameter)});
  ir::Expr made = invoke(constructor, std::move(arguments), {}, Order::Unspecified);
  if (returns_object)
    store_object(object, std::move(made), expr.getType());
  else
    builder_.perform(std::move(made));
}

ir::Expr FunctionLowering::construction_value(const CXXConstructExpr &expr) {
  const CXXConstructorDecl &constructor = *expr.getConstructor();
  if (!constructor.isTrivial())
    return invoke(module_.function(constructor), {}, arguments_of(expr), order_of(expr));
  return expr.getNumArgs() == 0 ? zero(expr.getType()) : value(*expr.getArg(0));
}

ir::Expr FunctionLowering::list_value(const Expr &expr, const InitList &list) {
  const ir::TypeRef type = type_of(expr);
  llvm::ArrayRef<const Expr *> parts = list.parts;
  if (parts.empty())
    return zero(expr.getType());
  if (ir::is_pointer(type))
    return coerce(value(*parts[0]), type);
  if (expr.getType()->isScalarType() && parts.size() == 1)
    return pin(value(*parts[0]));
  while (!parts.empty() && is_zero(*parts.back()))
    parts = parts.drop_back();

  std::vector<const ir::Field *> fields;
  unsigned chosen = 0;
  if (list.union_field != nullptr) {
    chosen = types_.layout(*list.union_field->getParent())
                 .fields[list.union_field->getFieldIndex()]
                 .index;
    fields.push_back(&type->record->fields[chosen]);
  } else if (ir::is_record(type)) {
    for (const ir::Field &field : type->record->fields)
      if (!field.is_padding)
        fields.push_back(&field);
  }
  std::vector<Fragment> fragments;
  for (size_t i = 0; i < parts.size(); ++i)
    fragments.push_back(builder_.fragment([&] {
      const llvm::SaveAndRestore use = note_default(*parts[i]);
      return fields.empty() ? operand(*parts[i], type->element, "element")
                            : operand(*parts[i], fields.at(i)->type, fields[i]->name);
    }));
  ir::Expr result =
      ir::aggregate(type, builder_.sequence(std::move(fragments), Order::LeftToRight));
  result.index = chosen;
  return result;
}

}  // namespace cutocl::lower
