// Clang lets no kernel name a kernel, but does let a lambda do so. The body of a kernel that needs
// to is therefore parsed as a lambda that it calls, and is then put back in the AST.
#pragma once

#include "frontend/leniency.h"

namespace clang {
class FunctionDecl;
}

namespace cutocl::frontend {

/// The edit for a kernel whose body holds one of `uses`, unless it has been made already.
std::optional<Mend> wrap_launching_body(const clang::FunctionDecl &kernel,
                                        const std::vector<clang::SourceLocation> &uses);

/// Undoes that edit in a kernel or instance, if it has one.
void unwrap_launching_body(const clang::FunctionDecl &kernel);

}  // namespace cutocl::frontend
