// Lowers pointers to functions, which OpenCL C lacks. A pointer is a number that stands for its
// function, and a call through it is a switch over all functions of its type that have a number.
#pragma once

#include "lower/launches.h"
#include "lower/virtual_calls.h"

namespace cutocl::lower {

/// What a lambda's conversion to a pointer leads to has no body of its own; this is the one to
/// call.
const clang::FunctionDecl &behind_invoker(const clang::FunctionDecl &function);

class FunctionPointers {
public:
  FunctionPointers(Program &program, Dispatchers &dispatchers, VirtualCalls &virtuals,
                   Launchers &launchers, Callees &callees)
      : program_(program), dispatchers_(dispatchers), virtuals_(virtuals), launchers_(launchers),
        callees_(callees) {}

  /// It depends on the function alone, so that kernels of different units agree on it.
  std::uint64_t number_of(const clang::FunctionDecl &function);
  [[nodiscard]] auto numbered() const { return llvm::make_second_range(numbered_); }
  /// The function that takes a pointer of this type before the arguments, and makes the call. For
  /// a member function, the address of the object's first byte follows the pointer.
  ir::Function &dispatcher(const clang::FunctionProtoType &type, bool is_member,
                           const clang::ASTContext &context);
  /// Adds the cases that one dispatcher lacks, which may lower more code. False if none lacks any.
  bool advance();
  /// Refuses a call through a pointer that can lead nowhere.
  void check_targets();

private:
  ir::Expr forward(const ir::Function &dispatcher, const clang::FunctionDecl &target);

  Program &program_;
  Dispatchers &dispatchers_;
  VirtualCalls &virtuals_;
  Launchers &launchers_;
  Callees &callees_;
  llvm::MapVector<std::uint64_t, const clang::FunctionDecl *> numbered_;
  std::vector<Dispatcher *> by_type_;  // each has its type for a source name
};

}  // namespace cutocl::lower
