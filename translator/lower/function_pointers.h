// Lowers pointers to functions, which OpenCL C lacks. A pointer is a number that stands for its
// function, and a call through it is a switch over all functions of its type that have a number.
#pragma once

#include "lower/types.h"

#include <clang/AST/Decl.h>
#include <llvm/ADT/MapVector.h>

#include <deque>

namespace cutocl::lower {

ir::TypeRef function_number_type();
/// What a lambda's conversion to a pointer leads to has no body of its own; this is the one to
/// call.
const clang::FunctionDecl &behind_invoker(const clang::FunctionDecl &function);

/// Lowers the functions that a dispatcher calls.
class Callees {
public:
  /// Takes `this` first, after the address of the result if that is not a C value.
  virtual ir::Function &function(const clang::FunctionDecl &decl) = 0;
  /// The named constant that stands for the function.
  virtual ir::Expr function_number(const clang::FunctionDecl &function) = 0;
  /// A call of __trap.
  virtual ir::Stmt trap(const clang::ASTContext &context) = 0;
  /// Whether the parameter takes a copy of the object that C++ passes by reference.
  [[nodiscard]] virtual bool is_copied(const ir::Variable &parameter) const = 0;

protected:
  ~Callees() = default;
};

class FunctionPointers {
public:
  FunctionPointers(ir::Module &module, Program &program, Types &types, Callees &callees)
      : module_(module), program_(program), types_(types), callees_(callees) {}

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

  ir::Module &module_;
  Program &program_;
  Types &types_;
  Callees &callees_;
  llvm::MapVector<std::uint64_t, const clang::FunctionDecl *> numbered_;
  std::deque<Dispatcher> dispatchers_;
};

}  // namespace cutocl::lower
