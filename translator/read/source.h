// Has Clang parse a port's OpenCL C.
#pragma once

#include "frontend/locator.h"
#include "read/request.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>

namespace cutocl::read {

/// A call of this stands before the expansion of each macro of the support code that is a built-in.
/// Its arguments are the macro's name and the macro's own.
inline constexpr llvm::StringRef kMacroMark = "cutocl_macro_mark";

class Source {
public:
  /// Throws Underivable if the text asks which compiler reads it.
  Source(const Request &request, Diagnostics &diagnostics);

  [[nodiscard]] clang::ASTContext &context() const { return compiler_.getASTContext(); }
  Location locate(clang::SourceLocation place);
  [[nodiscard]] bool is_support(clang::SourceLocation place) const;
  /// The use of the macro whose expansion starts there, if it has this name; else empty.
  [[nodiscard]] std::string use_of(llvm::StringRef macro, clang::SourceLocation place) const;
  [[noreturn]] void give_up(clang::SourceLocation place, std::string construct);

private:
  const Request &request_;
  clang::CompilerInstance compiler_;
  clang::SyntaxOnlyAction action_;
  frontend::Locator locator_;
  std::shared_ptr<const SourceFile> library_;
};

}  // namespace cutocl::read
