#include "frontend/nvcc_names.h"

#include "frontend/entities.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Sema/ExternalSemaSource.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>

namespace cutocl::frontend {
namespace {

class GccBuiltins final : public clang::ExternalSemaSource {
public:
  bool LookupUnqualified(clang::LookupResult &result, clang::Scope * /*scope*/) override {
    const clang::IdentifierInfo *written = result.getLookupName().getAsIdentifierInfo();
    llvm::StringRef name = written != nullptr ? written->getName() : "";
    if (result.isForRedeclaration() || !name.consume_front("__builtin_"))
      return false;
    const clang::ASTContext &context = result.getSema().getASTContext();
    for (clang::NamedDecl *found :
         context.getTranslationUnitDecl()->lookup(&context.Idents.get(name)))
      if (llvm::isa<clang::FunctionDecl>(found))
        result.addDecl(found);
    result.resolveKind();
    return !result.empty();
  }
};

}  // namespace

void supply_gcc_builtins(clang::Sema &sema) {
  sema.addExternalSource(llvm::makeIntrusiveRefCnt<GccBuiltins>().get());
}

int closure_kind(const clang::FunctionDecl &call) {
  if (is_device_only(call))
    return call.getDeclaredReturnType()->getContainedAutoType() == nullptr ? 3 : 2;
  return call.hasAttr<clang::CUDADeviceAttr>() &&
                 !call.getAttr<clang::CUDADeviceAttr>()->isImplicit()
             ? 1
             : 0;
}

std::optional<clang::SourceLocation> answer_closure_traits(const clang::TagDecl &definition) {
  const auto *traits = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&definition);
  if (traits == nullptr ||
      !has_mark(*traits->getSpecializedTemplate()->getTemplatedDecl(), "closure_traits"))
    return std::nullopt;
  const clang::CXXRecordDecl *closure =
      traits->getTemplateArgs()[0].getAsType()->getAsCXXRecordDecl();
  const clang::CXXMethodDecl *call =
      closure != nullptr ? closure->getLambdaCallOperator() : nullptr;
  const int kind = call != nullptr ? closure_kind(*call) : 0;
  if (kind == 0)
    return std::nullopt;
  for (clang::Decl *member : traits->decls())
    if (const auto *enumeration = llvm::dyn_cast<clang::EnumDecl>(member))
      for (clang::EnumConstantDecl *answer : enumeration->enumerators())
        answer->setInitVal(answer->getASTContext(),
                           answer->getASTContext().MakeIntValue(kind, answer->getType()));
  return closure->getLocation();
}

}  // namespace cutocl::frontend
