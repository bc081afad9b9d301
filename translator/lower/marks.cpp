#include "lower/marks.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/Basic/SourceManager.h>

namespace cutocl::lower {

std::optional<std::string> find_mark(const clang::Decl &decl, std::string_view key) {
  for (const auto *attribute : decl.specific_attrs<clang::AnnotateAttr>()) {
    llvm::StringRef text = attribute->getAnnotation();
    if (text.consume_front("cutocl.") && text.consume_front(key) && text.consume_front("="))
      return text.str();
  }
  return std::nullopt;
}

bool is_library(const clang::Decl &decl) {
  return decl.getLocation().isInvalid() ||
         decl.getASTContext().getSourceManager().isInSystemHeader(decl.getLocation());
}

}  // namespace cutocl::lower
