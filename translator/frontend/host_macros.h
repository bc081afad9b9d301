// Makes the user's files take the branches that the host compiler will take. Clang would otherwise
// answer `#ifdef __clang__` or `#if __has_attribute(x)` for itself, and the sides would disagree.
#pragma once

#include "frontend/files.h"
#include "options.h"

namespace clang {
class Preprocessor;
}

namespace cutocl::frontend {

struct Trace;

/// A source whose macros, as the host compiler prints them with -dM, `read_macros` turns into
/// `ParseOptions::host_macros`.
std::string host_macro_probe();
/// The names and values of the macros without parameters in a list of #define lines.
std::map<std::string, std::string> read_macros(std::string_view definitions);

/// System headers keep Clang's own macros and answers, since they use them to choose between the
/// extensions of the compiler that is reading them. New answers are added to `files`.
void adopt_host_macros(clang::Preprocessor &preprocessor, const ParseOptions &options, Files &files,
                       Trace &trace);

/// Code that uses a built-in of the host compiler which Clang lacks can only be parsed by way of
/// its fallback. This denies such built-ins from now on, and returns whether there were any.
bool deny_foreign_builtins(const Trace &trace, Files &files);

}  // namespace cutocl::frontend
