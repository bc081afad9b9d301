// Lowers what surrounds a function's statements: parameters, captures, and the member
// initialisers and destructions that C++ implies.
#include "lower/function_lowering.h"
#include "lower/marks.h"

#include <clang/AST/ASTLambda.h>

namespace cutocl::lower {

using namespace clang;
using llvm::dyn_cast;

void FunctionLowering::bind_parameters(const FunctionDecl &decl, const ir::Function &function) {
  auto parameter = function.parameters.begin();
  if (!Types::is_value(decl.getReturnType()))
    result_ = ir::deref(ir::use(**parameter++));
  if (function.parameters.end() - parameter > decl.getNumParams())
    self_ = ir::deref(ir::use(**parameter++));
  for (const ParmVarDecl *declared : decl.parameters()) {
    ir::Expr object = ir::use(**parameter++);
    const QualType type = declared->getType();
    const bool is_address =
        ir::is_pointer(object.type) && (type->isReferenceType() || type->isRecordType());
    places_[declared] = is_address ? ir::deref(std::move(object)) : std::move(object);
  }
}

void FunctionLowering::bind_captures(const CXXRecordDecl &closure) {
  const ir::Expr captures = std::exchange(self_, std::nullopt).value_or(ir::Expr{});
  for (const auto [capture, field] : llvm::zip(closure.captures(), closure.fields())) {
    ir::Expr object = field_place(captures, *field);
    if (capture.capturesVariable())
      places_[capture.getCapturedVar()] = std::move(object);
    else
      self_ = field->getType()->isPointerType() ? ir::deref(std::move(object)) : std::move(object);
  }
}

void FunctionLowering::initialize_bases(const CXXConstructorDecl &constructor) {
  const CXXRecordDecl &record = *constructor.getParent();
  const ir::Expr self = self_.value_or(ir::Expr{});
  for (const CXXCtorInitializer *init : constructor.inits())
    full_expression([&] {
      if (init->isDelegatingInitializer())
        initialize(self, *init->getInit());
      if (!init->isBaseInitializer())
        return;
      const QualType base(init->getBaseClass(), 0);
      if (!init->isBaseVirtual())
        initialize(base_place(self, record, base), *init->getInit());
      else if (built_ && built_->is_complete())
        initialize(virtual_base_place(self, record, base, built_), *init->getInit());
    });
  if (!constructor.isDelegatingConstructor())
    builder_.emit(set_class());
}

void FunctionLowering::initialize_members(const CXXConstructorDecl &constructor) {
  const ir::Expr self = self_.value_or(ir::Expr{});
  // A defaulted copy of a union has no members to name.
  if (constructor.getParent()->isUnion() && constructor.isDefaulted() &&
      constructor.isCopyOrMoveConstructor())
    builder_.store(self, named_place(*constructor.getParamDecl(0)));
  for (const CXXCtorInitializer *init : constructor.inits())
    if (init->isAnyMemberInitializer())
      full_expression([&] {
        ir::Expr owner = self;
        if (const IndirectFieldDecl *nested = init->getIndirectMember())
          for (const NamedDecl *link : nested->chain().drop_back())
            owner = field_place(std::move(owner), *llvm::cast<FieldDecl>(link));
        initialize_field(owner, *init->getAnyMember(), *init->getInit());
      });
}

void FunctionLowering::schedule_member_destruction(const CXXRecordDecl &record) {
  const ir::Expr self = self_.value_or(ir::Expr{});
  const auto schedule = [&](const CXXBaseSpecifier &base) {
    const QualType type = base.getType();
    if (type.isDestructedType() == QualType::DK_none)
      return;
    Cleanup cleanup{base.isVirtual() ? virtual_base_place(self, record, type, built_)
                                     : base_place(self, record, type),
                    type};
    if (built_)
      cleanup.base = base_of(*built_, record, type, base.isVirtual());
    destroy_later(std::move(cleanup), true);
  };
  if (built_ && built_->is_complete())
    llvm::for_each(record.vbases(), schedule);
  for (const CXXBaseSpecifier &base : record.bases())
    if (!base.isVirtual())
      schedule(base);
  for (const FieldDecl *field : record.fields())
    if (!record.isUnion() && !field->isAnonymousStructOrUnion() &&
        field->getType().isDestructedType() != QualType::DK_none)
      destroy_later({field_storage(self, *field), field->getType()}, true);
}

void FunctionLowering::lower_body(const FunctionDecl &decl, ir::Function &function,
                                  const std::optional<Subobject> &base) {
  decl_ = &decl;
  if (llvm::isa<CXXConstructorDecl, CXXDestructorDecl>(decl) && own_class().isDynamicClass())
    built_ = base.value_or(complete_object(own_class()));
  function_ = &function;
  folds_conditions_ = decl.isTemplateInstantiation() || is_library(decl);
  program_.move_to(function.location);
  bind_parameters(decl, function);
  const auto *constructor = dyn_cast<CXXConstructorDecl>(&decl);
  const bool returns_self = constructor != nullptr && !self_;
  function.body = scoped(decl.getEndLoc(), [&] {
    if (isLambdaCallOperator(&decl))
      bind_captures(*llvm::cast<CXXMethodDecl>(decl).getParent());
    if (returns_self) {
      // Value-initialisation zeroes the members that an implied constructor leaves alone.
      const bool zeroes = (!constructor->isUserProvided() && constructor->isDefaultConstructor()) ||
                          constructor->getParent()->isEmpty();
      const QualType type = constructor->getFunctionObjectParameterType();
      self_ = builder_.temporary("self", function.result,
                                 zeroes ? std::optional(zero(type)) : std::nullopt);
    }
    if (constructor != nullptr) {
      initialize_bases(*constructor);
      initialize_members(*constructor);
    }
    if (const auto *destructor = dyn_cast<CXXDestructorDecl>(&decl))
      schedule_member_destruction(*destructor->getParent());
    builder_.emit(body(*decl.getBody()));
    if (returns_self)
      builder_.emit(ir::statement(ir::StmtKind::Return, self_));
  });
  expose_class(function);
}

}  // namespace cutocl::lower
