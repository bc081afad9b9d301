// Gives a meaning to names that nvcc or the host compiler knows without any header.
#pragma once

#include <clang/Basic/SourceLocation.h>

#include <optional>

namespace clang {
class FunctionDecl;
class Sema;
class TagDecl;
}  // namespace clang

namespace cutocl::frontend {

/// Makes a `__builtin_X` that Clang lacks mean the function X, as most of GCC's do.
void supply_gcc_builtins(clang::Sema &sema);

/// The `kind` of cutocl/closure_traits.h, for a lambda's call operator.
int closure_kind(const clang::FunctionDecl &call);
/// If the class is an instance of `cutocl::ClosureTraits`, sets its `kind`. Returns where the
/// lambda starts, if it is an extended one.
std::optional<clang::SourceLocation> answer_closure_traits(const clang::TagDecl &definition);

}  // namespace cutocl::frontend
