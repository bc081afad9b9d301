// Makes the functions that stand for calls whose target is known only at run time. Each is a
// switch over numbers, and gets its cases once all functions and classes in use are known.
#pragma once

#include "lower/hierarchy.h"
#include "lower/types.h"

#include <deque>

namespace cutocl::lower {

/// The type of the numbers that stand for functions and classes.
ir::TypeRef number_type();
/// Differs between any two functions of a program, and is the same in all its units.
std::string identity_of(const clang::FunctionDecl &function, const Program &program);
/// A number that is never 0, and fits where CUDA code expects an address.
std::uint64_t number_for(const std::string &identity);

/// Lowers what a dispatcher's cases need.
class Callees {
public:
  /// Takes `this` first, after the address of the result if that is not a C value.
  virtual ir::Function &function(const clang::FunctionDecl &decl) = 0;
  /// The named constant that stands for the function.
  virtual ir::Expr function_number(const clang::FunctionDecl &function) = 0;
  virtual ir::Expr named(ir::Constant constant) = 0;
  /// One that the CUDA headers define, outside any namespace or in __cutocl.
  virtual ir::Function &own_function(llvm::StringRef name, const clang::ASTContext &context) = 0;
  /// Whether the parameter takes a copy of the object that C++ passes by reference.
  [[nodiscard]] virtual bool is_copied(const ir::Variable &parameter) const = 0;
  /// Passes the dispatcher's arguments for `called` on to its overrider, and returns the result.
  virtual ir::Block call_overrider(const ir::Function &dispatcher,
                                   const clang::CXXMethodDecl &called,
                                   const Overrider &overrider) = 0;
  /// Runs the destructor, and frees the complete object with its class's operator delete.
  virtual ir::Block delete_complete(const ir::Function &dispatcher,
                                    const Overrider &destructor) = 0;

protected:
  ~Callees() = default;
};

/// Returns the value of the expression, or returns after it if it has none.
ir::Block return_of(ir::Expr expr);

struct Dispatcher {
  struct Case {
    Overrider target;  // tells which numbers can share it
    std::vector<ir::Expr> numbers;
    ir::Block body;  // ends in a return
  };

  ir::Function *function = nullptr;
  ir::Expr selector;
  std::vector<Case> cases;
  size_t seen = 0;  // of the functions or classes in use
  const clang::ASTContext *context = nullptr;
  Program::Route route;  // to its first call
};

class Dispatchers {
public:
  Dispatchers(ir::Module &module, Program &program, Types &types, Callees &callees)
      : module_(module), program_(program), types_(types), callees_(callees) {}

  /// One that the current line calls. A result that is no C value gets the first parameter.
  Dispatcher &add(ir::Function function, clang::QualType result, const clang::ASTContext &context);
  ir::Variable &add_parameter(Dispatcher &dispatcher, std::string name, ir::TypeRef type);
  /// What a parameter of this type is in C.
  ir::TypeRef passed(clang::QualType type);

  [[nodiscard]] bool empty() const { return all_.empty(); }
  [[nodiscard]] bool contains(const ir::Function &function) const;
  /// Gives each its body.
  void complete();

private:
  ir::Module &module_;
  Program &program_;
  Types &types_;
  Callees &callees_;
  std::deque<Dispatcher> all_;
};

}  // namespace cutocl::lower
