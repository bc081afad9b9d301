// Lowers the code that depends on an object's class at run time: calls of virtual functions, the
// way to a virtual base, and the constructors and destructors that set the class.
#include "ir/walk.h"
#include "lower/function_lowering.h"

#include <clang/AST/CXXInheritance.h>
#include <clang/AST/RecordLayout.h>

namespace cutocl::lower {
namespace {

using namespace clang;
using llvm::dyn_cast;
using llvm::isa;

/// Whether the glvalue is a variable, a member, an array's element or a temporary: never a base.
bool is_complete_object(const Expr &expr) {
  if (const auto *reference = dyn_cast<DeclRefExpr>(&expr))
    return isa<VarDecl>(reference->getDecl()) && reference->getDecl()->getType()->isRecordType();
  if (const auto *member = dyn_cast<MemberExpr>(&expr))
    return member->getMemberDecl()->getType()->isRecordType();
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(&expr))
    return element->getBase()->IgnoreParenImpCasts()->getType()->isArrayType();
  return isa<MaterializeTemporaryExpr>(expr);
}

ir::Expr part_at(ir::Expr object, ir::Expr distance, const ir::TypeRef &type) {
  const ir::TypeRef qualified =
      ir::with_qualifiers(type, object.type->is_const, object.type->is_volatile);
  return overlay(std::move(object), std::move(distance), qualified);
}

}  // namespace

ir::Block ModuleLowering::call_overrider(const ir::Function &dispatcher,
                                         const CXXMethodDecl &called, const Overrider &overrider) {
  return FunctionLowering(*this, called.getASTContext())
      .call_overrider(dispatcher, called, overrider);
}

ir::Block ModuleLowering::delete_complete(const ir::Function &dispatcher,
                                          const Overrider &destructor) {
  // Clang looks for the class's operator delete where the destructor is defined.
  function(*destructor.method);
  const auto &defined = llvm::cast<CXXMethodDecl>(*program_.definition(*destructor.method));
  return FunctionLowering(*this, defined.getASTContext())
      .delete_complete(dispatcher, {&defined, destructor.distance});
}

bool ModuleLowering::may_dispatch(ir::Function &function) const {
  return llvm::any_of(ir::call_order({&function}), [&](const ir::Function *callee) {
    return callee != &function && (dispatchers_.contains(*callee) || unfinished_.contains(callee));
  });
}

std::optional<Subobject> FunctionLowering::known_object(const Expr &object_or_pointer) const {
  const Expr &expr = unwrap(object_or_pointer);
  const CXXRecordDecl &record = object_class(expr.getType());
  if (record.isEffectivelyFinal() || is_complete_object(expr))
    return complete_object(record);
  if (isa<CXXThisExpr>(expr) && built_ && declaresSameEntity(&record, &own_class()))
    return built_;
  const auto *unary = dyn_cast<UnaryOperator>(&expr);
  if (unary != nullptr && (unary->getOpcode() == UO_Deref || unary->getOpcode() == UO_AddrOf))
    return known_object(*unary->getSubExpr());
  const auto *cast = dyn_cast<CastExpr>(&expr);
  return cast != nullptr && cast->getCastKind() == CK_NoOp ? known_object(*cast->getSubExpr())
                                                           : std::nullopt;
}

void FunctionLowering::devirtualize(Callee &callee) {
  const auto &method = llvm::cast<CXXMethodDecl>(*callee.function);
  const Expr &derived = *callee.object->IgnoreParenBaseCasts();
  const CXXRecordDecl &known = object_class(derived.getType());
  const CXXMethodDecl *only = method.getDevirtualizedMethod(callee.object, false);
  if (only == nullptr && known_object(derived))
    only = method.getCorrespondingMethodInClass(&known);
  if (only != nullptr && !only->isPureVirtual())
    for (const Expr *object : {callee.object, &derived})
      if (declaresSameEntity(&object_class(object->getType()), only->getParent()) &&
          context_.hasSameType(only->getReturnType(), method.getReturnType())) {
        callee.function = only;
        callee.object = object;
        return;
      }
  callee.dispatcher = &module_.virtuals().dispatcher(method, known);
}

ir::Expr FunctionLowering::virtual_base_place(ir::Expr object, const CXXRecordDecl &derived,
                                              QualType base,
                                              const std::optional<Subobject> &known) {
  const ir::TypeRef type = types_.lower(base.getCanonicalType());
  if (!known) {
    object = builder_.stabilize(std::move(object));
    ir::Function &finder = module_.virtuals().base_finder(derived, base);
    return part_at(object, ir::call(finder, ir::list(class_number_in(object))), type);
  }
  const Slot &slot = types_.layout(derived).virtual_bases[virtual_base_index(derived, base)];
  if (known->is_complete() && slot.kind == Slot::Kind::Member)
    return ir::member(std::move(object), slot.index);
  const Subobject part = base_of(*known, derived, base, /*is_virtual=*/true);
  return part_at(std::move(object), ir::integer(part.offset - known->offset), type);
}

/// The class itself, or a base of it at any depth.
ir::Expr FunctionLowering::ancestor_place(ir::Expr object, const CXXRecordDecl &derived,
                                          const CXXRecordDecl &base) {
  if (CXXBasePaths paths; derived.isDerivedFrom(&base, paths))
    for (const CXXBasePathElement &step : paths.front())
      object = step.Base->isVirtual()
                   ? virtual_base_place(std::move(object), *step.Class, step.Base->getType(), {})
                   : base_place(std::move(object), *step.Class, step.Base->getType());
  return object;
}

/// An overrider may return a pointer or reference to a class that derives from the expected one.
ir::Expr FunctionLowering::covariant(ir::Expr result, QualType given, QualType expected) {
  const CXXRecordDecl *from = given->getPointeeCXXRecordDecl();
  const CXXRecordDecl *to = expected->getPointeeCXXRecordDecl();
  if (from == nullptr || declaresSameEntity(from, to))
    return result;
  const ir::Expr pointer = builder_.freeze(std::move(result), "object");
  const ir::TypeRef type = ir::unqualified(types_.lower(expected));
  ir::Block converted = builder_.capture([&] {
    builder_.emit(return_of(coerce(address(ancestor_place(ir::deref(pointer), *from, *to)), type)));
  });
  builder_.emit(ir::branch(pointer, std::move(converted)));
  return ir::null(type);
}

ir::Block FunctionLowering::call_overrider(const ir::Function &dispatcher,
                                           const CXXMethodDecl &called,
                                           const Overrider &overrider) {
  std::vector<Fragment> arguments;
  for (ir::Variable *parameter : dispatcher.parameters)
    arguments.push_back({{}, ir::use(*parameter)});
  ir::Expr &self = arguments[arguments.size() - called.getNumParams() - 1].expr;
  self = address(part_at(ir::deref(self), ir::integer(overrider.distance),
                         types_.lower(overrider.method->getFunctionObjectParameterType())));
  return builder_.capture([&] {
    ir::Expr result =
        invoke(module_.function(*overrider.method), std::move(arguments), {}, Order::Unspecified);
    builder_.emit(return_of(coerce(
        covariant(std::move(result), overrider.method->getReturnType(), called.getReturnType()),
        dispatcher.result)));
  });
}

ir::Block FunctionLowering::delete_complete(const ir::Function &dispatcher,
                                            const Overrider &destructor) {
  const CXXRecordDecl &record = *destructor.method->getParent();
  const QualType type = context_.getRecordType(&record);
  const FunctionDecl &deallocator =
      *llvm::cast<CXXDestructorDecl>(destructor.method)->getOperatorDelete();
  ir::Expr object = part_at(ir::deref(ir::use(*dispatcher.parameters[0])),
                            ir::integer(destructor.distance), types_.lower(type));
  return builder_.capture([&] {
    if (deallocator.isDestroyingOperatorDelete())
      object = ancestor_place(object, record, *llvm::cast<CXXMethodDecl>(deallocator).getParent());
    else
      destroy(object, type);
    deallocate(deallocator, address(object), type);
    builder_.emit(ir::statement(ir::StmtKind::Return));
  });
}

const CXXRecordDecl &FunctionLowering::own_class() const {
  return *llvm::cast<CXXMethodDecl>(decl_)->getParent();
}

ir::Function &FunctionLowering::constructor_for(const CXXConstructorDecl &constructor,
                                                CXXConstructionKind kind) {
  const CXXRecordDecl &record = *constructor.getParent();
  if (kind == CXXConstructionKind::Complete && record.isDynamicClass())
    module_.virtuals().admit(complete_object(record));
  if (kind == CXXConstructionKind::Complete || record.getNumVBases() == 0 || !built_)
    return module_.function(constructor);
  if (kind == CXXConstructionKind::Delegating)
    return module_.function(constructor, built_);
  return module_.function(constructor,
                          base_of(*built_, own_class(), context_.getRecordType(&record),
                                  kind == CXXConstructionKind::VirtualBase));
}

/// The statements that give the object under construction or destruction its class.
ir::Block FunctionLowering::set_class() {
  if (!built_ || !self_)
    return {};
  const Subobject built = *built_;
  const ir::Expr self = *self_;
  const std::int64_t own_size =
      context_.getASTRecordLayout(&own_class()).getNonVirtualSize().getQuantity();
  return builder_.capture([&] {
    for (const Subobject &part : numbered_parts(built)) {
      const std::int64_t distance = part.offset - built.offset;
      // A base's struct shows its virtual bases where they would lie if it were the whole object.
      const bool is_field = built.is_complete() || (distance >= 0 && distance < own_size);
      builder_.store(is_field ? class_number_in(self, distance)
                              : overlay(self, ir::integer(distance), number_type()),
                     module_.virtuals().number_of(built, part.offset));
    }
  });
}

/// An object passes through the classes of its bases, which only a dispatcher can tell.
void FunctionLowering::expose_class(ir::Function &function) {
  if (!built_ || !module_.may_dispatch(function))
    return;
  for (const Subobject &part : parts_of(*built_))
    if (part.record->isDynamicClass())
      module_.virtuals().admit(on_its_own(part));
  if (isa<CXXDestructorDecl>(decl_)) {
    ir::Block rest = std::exchange(function.body, set_class());
    ir::append(function.body, std::move(rest));
  }
}

}  // namespace cutocl::lower
