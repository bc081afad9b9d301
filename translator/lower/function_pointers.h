// Lowers pointers to functions, which OpenCL C lacks. A pointer is a number that stands for its
// function, and a call through it is a switch over all functions of its type that have a number.
#pragma once

#include "ir/ir.h"

#include <clang/AST/Decl.h>
#include <llvm/ADT/MapVector.h>

#include <deque>

namespace cutocl::lower {

class ModuleLowering;

class FunctionPointers {
public:
  explicit FunctionPointers(ModuleLowering &module) : module_(module) {}

  /// It depends on the function alone, so that kernels of different units agree on it.
  std::uint64_t number_of(const clang::FunctionDecl &function);
  /// The function that takes a pointer of this type before the arguments, and makes the call. For
  /// a member function, the address of the object's first byte follows the pointer.
  ir::Function &dispatcher(const clang::FunctionProtoType &type, bool is_member,
                           const clang::ASTContext &context);
  /// Lowers the functions that pointers may lead to, and gives the dispatchers their bodies.
  void finish();

private:
  struct Dispatcher {
    std::string type;
    const clang::ASTContext *context = nullptr;
    ir::Function *function = nullptr;
    size_t seen = 0;  // of the numbered functions
    ir::Block cases;
  };

  void add_cases(Dispatcher &dispatcher);
  ir::Expr forward(const ir::Function &dispatcher, const clang::FunctionDecl &target);
  void complete(Dispatcher &dispatcher);

  ModuleLowering &module_;
  llvm::MapVector<std::uint64_t, const clang::FunctionDecl *> numbered_;
  std::deque<Dispatcher> dispatchers_;
};

}  // namespace cutocl::lower
