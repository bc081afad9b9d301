// Makes the user's files take the branches that the host compiler will take. Clang would otherwise
// answer `#ifdef __clang__` or `#ifdef _OPENMP` for itself, and the two sides would disagree.
#pragma once

#include <map>
#include <string>

namespace clang {
class Preprocessor;
}

namespace cutocl::frontend {

/// `macros` is `ParseOptions::host_macros`. System headers keep Clang's own, since they use them to
/// choose between the extensions of the compiler that is reading them.
void adopt_host_macros(clang::Preprocessor &preprocessor,
                       const std::map<std::string, std::string> &macros);

}  // namespace cutocl::frontend
