// nvcc reads the body of a function template when it first instantiates it, and Clang where it
// stands. So a body may use types that are completed later, and an unused one may name anything.
#pragma once

#include <clang/Basic/SourceLocation.h>

#include <set>
#include <string>
#include <vector>

namespace clang {
class FunctionDecl;
class Preprocessor;
class Sema;
}  // namespace clang

namespace cutocl::frontend {

/// The template whose body Clang is reading where it stands, or null.
const clang::FunctionDecl *template_being_read(const clang::Sema &sema);

/// Whether an error in its body may matter. The uses of an invalid one leave no instance.
bool may_be_used(const clang::FunctionDecl &pattern,
                 const std::vector<clang::FunctionDecl *> &instances);

/// The bodies that Clang is to read at the end of the unit. Repairs move no token to another line,
/// so each is known by the line on which it opens.
class LateBodies {
public:
  /// Returns whether it is new.
  bool add(const clang::FunctionDecl &pattern);
  /// Call this for each token, before the parser gets it.
  void prepare(clang::Preprocessor &preprocessor, clang::SourceLocation token) const;

private:
  std::set<std::pair<std::string, unsigned>> lines_;
};

}  // namespace cutocl::frontend
