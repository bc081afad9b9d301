// Finds what makes a unit CUDA: its kernels, device functions, variables and lambdas.
#pragma once

#include <clang/Basic/SourceLocation.h>

#include <set>
#include <string_view>
#include <vector>

namespace clang {
class Decl;
class FunctionDecl;
class LambdaExpr;
class Sema;
class VarDecl;
}  // namespace clang

namespace cutocl::frontend {

/// Each list is in source order, with template instances last.
struct Entities {
  /// Definitions and instances: those that have code.
  std::vector<const clang::FunctionDecl *> kernels;
  /// Every function declaration as written, outside the standard library.
  std::vector<clang::FunctionDecl *> functions;
  /// Every declaration of a variable in device memory outside functions, templates included.
  std::vector<clang::VarDecl *> variables;
  std::vector<clang::VarDecl *> shared_variables;
  /// Those in host code that are marked __device__ or passed to a kernel, as written and in each
  /// instance.
  std::vector<const clang::LambdaExpr *> lambdas;
  /// Where those start whose objects a kernel's parameters hold or point to.
  std::set<clang::SourceLocation> passed_lambdas;
  /// The same for those about which the code asks one of nvcc's traits.
  std::set<clang::SourceLocation> tested_lambdas;
  /// The `::` with which a class's definition opens its name, as in `struct ::a::B {`.
  std::vector<clang::SourceLocation> global_qualifiers;
  /// Where host code calls a __device__ function. Only the host's side of the source can judge
  /// that.
  std::vector<std::pair<clang::SourceLocation, const clang::FunctionDecl *>> host_calls;
};

/// `instances` are the functions that Clang instantiated. Reports, through `sema`, device code that
/// uses the user's host functions and variables.
Entities find_entities(clang::Sema &sema, const std::vector<clang::FunctionDecl *> &instances);

bool is_kernel(const clang::FunctionDecl &function);
/// Marked __device__ and not __host__.
bool is_device_only(const clang::FunctionDecl &function);
/// Whether a __shared__ variable names the memory whose size the launch gives.
bool is_dynamic_shared(const clang::VarDecl &shared);
/// Whether `decl` has the mark of cutocl/builtin.h with this name, such as "managed".
bool has_mark(const clang::Decl &decl, std::string_view name);

}  // namespace cutocl::frontend
