// One parsed CUDA source, and the device entities in it.
#pragma once

#include "diagnostics/location.h"

#include <string>
#include <vector>

namespace clang {
class FunctionDecl;
class NamedDecl;
class Sema;
class SourceLocation;
class VarDecl;
}  // namespace clang

namespace cutocl::frontend {

/// The device-side parse of a translation unit.
class Unit {
public:
  virtual ~Unit() = default;

  /// Still alive, with its preprocessor and AST.
  [[nodiscard]] virtual clang::Sema &sema() const = 0;
  /// The kernels that this unit defines or instantiates, in source order.
  [[nodiscard]] virtual const std::vector<const clang::FunctionDecl *> &kernels() const = 0;
  /// The definitions of the __device__, __constant__ and __managed__ variables and texture
  /// references that host code can name.
  [[nodiscard]] virtual const std::vector<const clang::VarDecl *> &variables() const = 0;
  /// The mangled name of a function or variable; for a kernel, the name that nvcc gives it. In
  /// relocatable code, the author's other names without linkage end in a hash for their unit.
  [[nodiscard]] virtual std::string symbol(const clang::NamedDecl &decl) const = 0;
  /// For a place inside a macro, where the macro was used.
  [[nodiscard]] virtual Location locate(clang::SourceLocation location) const = 0;
};

}  // namespace cutocl::frontend
