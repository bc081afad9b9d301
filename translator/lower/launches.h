// Lowers launches from the device. Each becomes a call of a function that leaves the kernel's
// number, the shape and the arguments in the queue of cutocl/launch_queue.h.
#pragma once

#include "lower/dispatchers.h"

#include <map>

namespace clang {
class CUDAKernelCallExpr;
}

namespace cutocl::lower {

class Launchers {
public:
  Launchers(ir::Module &module, Program &program, Dispatchers &dispatchers, Callees &callees)
      : module_(module), program_(program), dispatchers_(dispatchers), callees_(callees) {}

  /// What a pointer to the kernel holds. Lists the kernel among the module's children.
  std::uint64_t number_of(const clang::FunctionDecl &kernel);
  /// The function that takes what stands between <<< and >>>, and then the kernel's arguments. If
  /// `kernel` is null, a pointer to it comes first.
  ir::Function &launcher(const clang::CUDAKernelCallExpr &launch, const clang::FunctionDecl *kernel,
                         const clang::ASTContext &context);

private:
  ir::Variable &add_parameter(ir::Function &function, std::string name, clang::QualType type);
  ir::Block queue(std::vector<ir::Expr> head, std::vector<ir::Expr> arguments, ir::Record layout,
                  const clang::ASTContext &context);

  ir::Module &module_;
  Program &program_;
  Dispatchers &dispatchers_;
  Callees &callees_;
  std::map<const void *, ir::Function *> launchers_;  // by kernel, or by the type of the pointer
};

}  // namespace cutocl::lower
