#include "frontend/launching_kernels.h"

#include "frontend/entities.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>

namespace cutocl::frontend {
namespace {

const clang::LambdaExpr *find_wrapper(const clang::Stmt &stmt) {
  if (const auto *lambda = llvm::dyn_cast<clang::LambdaExpr>(&stmt))
    return has_mark(*lambda->getCallOperator(), "kernel_body") ? lambda : nullptr;
  for (const clang::Stmt *child : stmt.children())
    if (const auto *found =
            llvm::isa_and_present<clang::Expr>(child) ? find_wrapper(*child) : nullptr)
      return found;
  return nullptr;
}

/// Makes __func__ and its kin name the kernel again.
void restore_names(clang::Stmt &stmt, const clang::FunctionDecl &kernel) {
  const clang::ASTContext &context = kernel.getASTContext();
  for (clang::Stmt *&child : stmt.children()) {
    if (const auto *name = llvm::dyn_cast_or_null<clang::PredefinedExpr>(child)) {
      const std::string text = clang::PredefinedExpr::ComputeName(name->getIdentKind(), &kernel);
      const clang::QualType type = context.getStringLiteralArrayType(context.CharTy, text.size());
      child = clang::StringLiteral::Create(context, text, clang::StringLiteralKind::Ordinary,
                                           /*Pascal=*/false, type, name->getLocation());
    } else if (child != nullptr && !llvm::isa<clang::LambdaExpr>(child)) {
      restore_names(*child, kernel);
    }
  }
}

}  // namespace

std::optional<Mend> wrap_launching_body(const clang::FunctionDecl &kernel,
                                        const std::vector<clang::SourceLocation> &uses) {
  const clang::Stmt *body = kernel.doesThisDeclarationHaveABody() ? kernel.getBody() : nullptr;
  if (body == nullptr)
    return std::nullopt;
  const clang::SourceManager &sources = kernel.getASTContext().getSourceManager();
  const auto is_inside = [&](clang::SourceLocation use) {
    return sources.isPointWithin(use, body->getBeginLoc(), body->getEndLoc());
  };
  const auto [file, begin] = sources.getDecomposedSpellingLoc(body->getBeginLoc());
  const auto [end_file, end] = sources.getDecomposedSpellingLoc(body->getEndLoc());
  if (llvm::none_of(uses, is_inside) || file != end_file || !sources.getFileEntryRefForID(file) ||
      sources.getBufferData(file).substr(begin + 1).starts_with(" __CUTOCL_KERNEL_BODY"))
    return std::nullopt;
  return Mend{file, {{begin + 1, begin + 1, " __CUTOCL_KERNEL_BODY {"}, {end, end, "}(); "}}};
}

void unwrap_launching_body(const clang::FunctionDecl &kernel) {
  const auto *outer = llvm::dyn_cast_or_null<clang::CompoundStmt>(kernel.getBody());
  const clang::LambdaExpr *wrapper =
      outer != nullptr && outer->size() == 1 ? find_wrapper(*outer) : nullptr;
  if (wrapper == nullptr)
    return;
  const auto &inner = *llvm::cast<clang::CompoundStmt>(wrapper->getCallOperator()->getBody());
  clang::CompoundStmt *body =
      clang::CompoundStmt::Create(kernel.getASTContext(), {inner.body_begin(), inner.body_end()},
                                  {}, outer->getLBracLoc(), outer->getRBracLoc());
  restore_names(*body, kernel);
  // NOLINTNEXTLINE(*-const-cast): the parse is being finished, and nothing else has seen it
  const_cast<clang::FunctionDecl &>(kernel).setBody(body);
}

}  // namespace cutocl::frontend
