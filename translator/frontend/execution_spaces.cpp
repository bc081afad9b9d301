#include "frontend/execution_spaces.h"

#include "frontend/entities.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/ParsedAttrInfo.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Sema.h>

#include <mutex>

namespace cutocl::frontend {
namespace {

/// Clang takes declarations for one function only if their spaces agree. Our own headers also pair
/// device functions with host forms of another signature, which host code must go on getting.
bool can_be_visible(clang::FunctionDecl &function, clang::Sema &sema) {
  bool has_host_form = false;
  for (clang::NamedDecl *found :
       function.getDeclContext()->getRedeclContext()->lookup(function.getDeclName())) {
    clang::FunctionDecl *other = found->getUnderlyingDecl()->getAsFunction();
    if (other == nullptr || other == &function)
      continue;
    if (!sema.IsOverload(&function, other, /*UseMemberUsingDeclRules=*/false,
                         /*ConsiderCudaAttrs=*/false))
      return is_device_only(*other) && other->hasAttr<clang::CUDAHostAttr>();
    has_host_form |= !other->hasAttr<clang::CUDADeviceAttr>();
  }
  return !has_host_form || function.isCXXClassMember() ||
         !sema.getSourceManager().isInSystemHeader(function.getLocation());
}

class VisibleAttribute final : public clang::ParsedAttrInfo {
public:
  VisibleAttribute() { Spellings = kSpelling; }

  AttrHandling handleDeclAttribute(clang::Sema &sema, clang::Decl *decl,
                                   const clang::ParsedAttr & /*attribute*/) const override {
    auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl);
    if (function == nullptr)
      return AttributeApplied;
    if (!function->hasAttr<clang::CUDAHostAttr>() && can_be_visible(*function, sema))
      function->addAttr(clang::CUDAHostAttr::CreateImplicit(sema.getASTContext()));
    // In a function of both spaces that it knows it must emit, Clang drops each call to the other
    // side, such as a launch. It emits an inline one only on demand, and so keeps the calls.
    if (function->getStorageClass() != clang::SC_Static || function->isCXXClassMember())
      function->setImplicitlyInline(function->isInlined() || !function->isInAnonymousNamespace());
    return AttributeApplied;
  }

private:
  static constexpr Spelling kSpelling{clang::AttributeCommonInfo::AS_GNU, "cutocl_visible"};
};

}  // namespace

void register_visible_attribute() {
  static std::once_flag once;
  std::call_once(once, [] {
    static const clang::ParsedAttrInfoRegistry::Add<VisibleAttribute> entry("cutocl_visible", "");
    clang::getAttributePluginInstances();  // its first call fills a list, without a lock
  });
}

}  // namespace cutocl::frontend
