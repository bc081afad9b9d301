// Spells the names and types of the AST as host code can write them.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Decl.h>

namespace cutocl::host {

inline clang::PrintingPolicy source_policy(const clang::ASTContext &context) {
  clang::PrintingPolicy policy = context.getPrintingPolicy();
  policy.SuppressUnwrittenScope = true;
  policy.SuppressInlineNamespace = false;
  policy.Restrict = false;
  return policy;
}

/// Valid at global scope, and with its template arguments.
inline std::string qualified_name(const clang::NamedDecl &decl) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  decl.getNameForDiagnostic(stream, source_policy(decl.getASTContext()), /*Qualified=*/true);
  return text;
}

inline std::string quoted(const std::string &symbol) { return '"' + symbol + '"'; }

}  // namespace cutocl::host
