#include "frontend/entities.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaCUDA.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cutocl::frontend {
namespace {

using llvm::dyn_cast;
using Target = clang::CUDAFunctionTarget;

template <class Attribute> bool has_written(const clang::Decl &decl) {
  return llvm::any_of(decl.specific_attrs<Attribute>(),
                      [](const Attribute *attribute) { return !attribute->isImplicit(); });
}

bool is_resident(const clang::VarDecl &variable) {
  const clang::CXXRecordDecl *record =
      variable.getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (record != nullptr && has_mark(*record, "resident"))
    return true;
  return !has_mark(variable, "work_item") && !has_mark(variable, "on_demand") &&
         (has_written<clang::CUDADeviceAttr>(variable) ||
          has_written<clang::CUDAConstantAttr>(variable));
}

bool is_shared(const clang::VarDecl &variable) {
  return variable.hasAttr<clang::CUDASharedAttr>() || has_mark(variable, "raw_shared");
}

bool is_extended(const clang::LambdaExpr &lambda) {
  return has_written<clang::CUDADeviceAttr>(*lambda.getCallOperator());
}

/// Adds the classes whose objects a value of `type` holds or points to.
void collect_records(clang::QualType type, llvm::DenseSet<const clang::CXXRecordDecl *> &records) {
  const clang::Type *element = type->getBaseElementTypeUnsafe();
  if (!element->getPointeeType().isNull())
    collect_records(element->getPointeeType(), records);
  const clang::CXXRecordDecl *record = element->getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition() || !records.insert(record).second)
    return;
  for (const clang::CXXBaseSpecifier &base : record->bases())
    collect_records(base.getType(), records);
  for (const clang::FieldDecl *field : record->fields())
    collect_records(field->getType(), records);
}

class Finder {
public:
  explicit Finder(clang::Sema &sema) : sema_(sema) {}

  void visit(clang::Decl &decl) {
    if (auto *generic = dyn_cast<clang::TemplateDecl>(&decl))
      visit_template(*generic);
    else if (auto *function = dyn_cast<clang::FunctionDecl>(&decl))
      visit_function(*function);
    else if (auto *variable = dyn_cast<clang::VarDecl>(&decl))
      visit_variable(*variable);
    else if (auto *field = dyn_cast<clang::FieldDecl>(&decl))
      walk(field->getInClassInitializer());
    else if (auto *befriended = dyn_cast<clang::FriendDecl>(&decl))
      visit_if_present(befriended->getFriendDecl());
    else if (auto *scope = dyn_cast<clang::DeclContext>(&decl); scope != nullptr && matters(decl))
      visit_scope(*scope);
  }

  void visit_instance(clang::FunctionDecl &function) {
    if (!is_standard(function) && seen_.insert(&function).second)
      visit_code(function);
  }

  Entities take() {
    llvm::DenseSet<const clang::CXXRecordDecl *> passed;
    for (const clang::FunctionDecl *kernel : found_.kernels)
      for (const clang::ParmVarDecl *parameter : kernel->parameters())
        collect_records(parameter->getType(), passed);
    for (const clang::LambdaExpr *lambda : found_.lambdas)
      if (passed.contains(lambda->getLambdaClass()))
        found_.passed_lambdas.insert(lambda->getBeginLoc());
    std::erase_if(found_.lambdas, [&](const clang::LambdaExpr *lambda) {
      return !is_extended(*lambda) && !found_.passed_lambdas.contains(lambda->getBeginLoc());
    });
    return std::move(found_);
  }

private:
  void visit_if_present(clang::Decl *decl) {
    if (decl != nullptr)
      visit(*decl);
  }

  [[nodiscard]] bool is_system(const clang::Decl &decl) const {
    return sema_.getSourceManager().isInSystemHeader(decl.getLocation());
  }

  [[nodiscard]] bool is_standard(const clang::Decl &decl) const {
    const clang::NamespaceDecl *outermost = dyn_cast<clang::NamespaceDecl>(&decl);
    for (const auto *scope = decl.getDeclContext(); scope != nullptr; scope = scope->getParent())
      if (const auto *space = dyn_cast<clang::NamespaceDecl>(scope))
        outermost = space;
    return outermost != nullptr &&
           (outermost->getName() == "std" || outermost->getName() == "__gnu_cxx") &&
           is_system(decl);
  }

  [[nodiscard]] bool matters(const clang::Decl &scope) const {
    if (const auto *record = dyn_cast<clang::CXXRecordDecl>(&scope))
      return !record->isLambda() &&
             !clang::isTemplateInstantiation(record->getTemplateSpecializationKind());
    return !is_standard(scope);
  }

  void visit_scope(clang::DeclContext &scope) {
    if (const auto *tag = dyn_cast<clang::TagDecl>(&scope);
        tag != nullptr && tag->isThisDeclarationADefinition())
      for (clang::NestedNameSpecifierLoc part = tag->getQualifierLoc(); part;
           part = part.getPrefix())
        if (part.getNestedNameSpecifier()->getKind() == clang::NestedNameSpecifier::Global)
          found_.global_qualifiers.push_back(part.getBeginLoc());
    for (clang::Decl *member : scope.decls())
      visit(*member);
  }

  void visit_template(clang::TemplateDecl &generic) {
    visit_if_present(generic.getTemplatedDecl());
    if (auto *variables = dyn_cast<clang::VarTemplateDecl>(&generic))
      for (clang::VarDecl *instance : variables->specializations())
        visit_variable(*instance);
  }

  void visit_function(clang::FunctionDecl &function) {
    if (function.isImplicit())
      return;
    if (function.isTemplateInstantiation()) {
      visit_instance(function);
      return;
    }
    found_.functions.push_back(&function);
    visit_code(function);
  }

  void visit_code(const clang::FunctionDecl &function) {
    if (!function.doesThisDeclarationHaveABody())
      return;
    if (is_kernel(function) && !function.isDependentContext())
      found_.kernels.push_back(&function);
    const clang::FunctionDecl *const outer = device_function_;
    if (is_kernel(function) || is_device_only(function))
      device_function_ = &function;
    const llvm::SaveAndRestore side(is_host_code_, runs_on_host_alone(function));
    if (const auto *constructor = dyn_cast<clang::CXXConstructorDecl>(&function))
      for (const clang::CXXCtorInitializer *initializer : constructor->inits())
        walk(initializer->getInit());
    walk(function.getBody());
    device_function_ = outer;
  }

  /// An instance that only a trait needed never runs.
  [[nodiscard]] bool runs_on_host_alone(const clang::FunctionDecl &function) const {
    return sema_.CUDA().IdentifyTarget(&function) == Target::Host && !is_system(function) &&
           !function.isDependentContext() &&
           (!function.isTemplateInstantiation() || function.isUsed());
  }

  void visit_variable(clang::VarDecl &variable) {
    if (is_shared(variable))
      found_.shared_variables.push_back(&variable);
    else if (variable.isFileVarDecl() && is_resident(variable) && seen_.insert(&variable).second)
      found_.variables.push_back(&variable);
    const bool is_host_global =
        is_host_only(variable) && !is_system(variable) && !variable.isTemplated();
    const llvm::SaveAndRestore side(is_host_code_, is_host_code_ || is_host_global);
    walk(variable.getInit());
  }

  void walk(const clang::Stmt *statement) {
    if (statement == nullptr ||
        llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::CXXNoexceptExpr, clang::CXXTypeidExpr>(
            statement))
      return;
    if (const auto *declarations = dyn_cast<clang::DeclStmt>(statement)) {
      for (clang::Decl *decl : declarations->decls())
        visit(*decl);
      return;
    }
    if (const auto *lambda = dyn_cast<clang::LambdaExpr>(statement))
      if (device_function_ == nullptr) {
        found_.lambdas.push_back(lambda);
        for (const clang::Expr *initializer : lambda->capture_inits())
          walk(initializer);
        visit_code(*lambda->getCallOperator());
        return;
      }
    if (const auto *name = dyn_cast<clang::DeclRefExpr>(statement))
      check_use(*name->getDecl(), name->getLocation(), name->isNonOdrUse());
    if (const auto *member = dyn_cast<clang::MemberExpr>(statement))
      check_use(*member->getMemberDecl(), member->getMemberLoc(), member->isNonOdrUse());
    if (const auto *call = dyn_cast<clang::CallExpr>(statement))
      check_call(call->getDirectCallee(), call->getExprLoc());
    if (const auto *construction = dyn_cast<clang::CXXConstructExpr>(statement))
      check_call(construction->getConstructor(), construction->getLocation());
    for (const clang::Stmt *child : statement->children())
      walk(child);
  }

  [[nodiscard]] bool is_host_only(const clang::ValueDecl &used) const {
    if (const auto *function = dyn_cast<clang::FunctionDecl>(&used))
      return function->getBuiltinID() == 0 && !function->isImplicit() && !function->isDefaulted() &&
             sema_.CUDA().IdentifyTarget(function) == Target::Host;
    const auto *variable = dyn_cast<clang::VarDecl>(&used);
    return variable != nullptr && variable->isFileVarDecl() && !is_resident(*variable) &&
           !is_shared(*variable) && !variable->getType().isConstant(sema_.getASTContext());
  }

  /// Clang's own check is off, because it also covers __host__ __device__ functions.
  void check_use(const clang::ValueDecl &used, clang::SourceLocation where,
                 clang::NonOdrUseReason unused) {
    if (device_function_ == nullptr || unused != clang::NOUR_None ||
        !sema_.getLangOpts().CUDAIsDevice || device_function_->isDependentContext() ||
        is_system(*device_function_) || is_system(used) || !is_host_only(used))
      return;
    sema_.getDiagnostics().Report(where, clang::diag::err_ref_bad_target)
        << static_cast<int>(Target::Host) << llvm::isa<clang::VarDecl>(used) << &used
        << static_cast<int>(is_kernel(*device_function_) ? Target::Global : Target::Device);
    sema_.getDiagnostics().Report(used.getLocation(), clang::diag::note_previous_decl) << &used;
  }

  /// Clang takes most device functions for host functions too; see execution_spaces.h.
  void check_call(const clang::FunctionDecl *callee, clang::SourceLocation where) {
    if (is_host_code_ && callee != nullptr && is_device_only(*callee) &&
        !callee->isConstexprSpecified() && !callee->isConsteval() && !callee->isDefaulted())
      found_.host_calls.emplace_back(where, callee);
  }

  clang::Sema &sema_;
  Entities found_;
  llvm::DenseSet<const clang::Decl *> seen_;
  const clang::FunctionDecl *device_function_ = nullptr;
  bool is_host_code_ = false;
};

}  // namespace

Entities find_entities(clang::Sema &sema, const std::vector<clang::FunctionDecl *> &instances) {
  Finder finder(sema);
  finder.visit(*sema.getASTContext().getTranslationUnitDecl());
  for (clang::FunctionDecl *instance : instances)
    finder.visit_instance(*instance);
  return finder.take();
}

bool is_kernel(const clang::FunctionDecl &function) {
  return function.hasAttr<clang::CUDAGlobalAttr>();
}

bool is_device_only(const clang::FunctionDecl &function) {
  return has_written<clang::CUDADeviceAttr>(function) &&
         !has_written<clang::CUDAHostAttr>(function);
}

bool is_dynamic_shared(const clang::VarDecl &shared) {
  const clang::ArrayType *array = shared.getType()->getAsArrayTypeUnsafe();
  const auto *sized = llvm::dyn_cast_or_null<clang::ConstantArrayType>(array);
  return sized != nullptr ? sized->isZeroSize() && shared.hasExternalStorage() : array != nullptr;
}

bool has_mark(const clang::Decl &decl, std::string_view name) {
  return llvm::any_of(decl.specific_attrs<clang::AnnotateAttr>(), [&](const auto *attribute) {
    llvm::StringRef text = attribute->getAnnotation();
    return text.consume_front("cutocl.") && text.consume_front(name) && text.starts_with("=");
  });
}

}  // namespace cutocl::frontend
