// Lowers the entities that functions share, each once and when a kernel first reaches it.
#pragma once

#include "lower/builder.h"
#include "lower/function_pointers.h"
#include "lower/image.h"
#include "lower/types.h"

#include <llvm/ADT/DenseSet.h>

namespace clang {
class APValue;
class CXXConstructorDecl;
class DeclaratorDecl;
class EnumConstantDecl;
}  // namespace clang

namespace cutocl::lower {

class ModuleLowering final : public Callees {
public:
  ModuleLowering(ir::Module &module, Program &program, const clang::ASTContext &context)
      : module_(module), program_(program), types_(module, program, context),
        dispatchers_(module, program, types_, *this),
        virtuals_(program, types_, dispatchers_, *this),
        launchers_(module, program, dispatchers_, *this),
        pointers_(program, dispatchers_, virtuals_, launchers_, *this) {}

  ir::Module &module() { return module_; }
  Program &program() { return program_; }
  Types &types() { return types_; }
  Dispatchers &dispatchers() { return dispatchers_; }
  VirtualCalls &virtuals() { return virtuals_; }
  FunctionPointers &pointers() { return pointers_; }
  Launchers &launchers() { return launchers_; }
  [[nodiscard]] const PureFunctions &pure_functions() const { return pure_; }

  /// Whether it is being lowered, so that a call of it is recursive and its body still empty.
  [[nodiscard]] bool is_unfinished(const ir::Function &function) const {
    return unfinished_.contains(&function);
  }

  // functions.cpp
  ir::Function &function(const clang::FunctionDecl &decl) override { return function(decl, {}); }
  /// A constructor or destructor of a class with virtual bases has a copy for each `base` that it
  /// works on, which leaves the virtual bases to the complete object.
  ir::Function &function(const clang::FunctionDecl &decl, std::optional<Subobject> base);
  ir::Function &own_function(llvm::StringRef name, const clang::ASTContext &context) override;
  ir::Stmt trap(const clang::ASTContext &context);
  [[nodiscard]] bool is_copied(const ir::Variable &parameter) const override {
    return copied_.contains(&parameter);
  }
  /// Whether the constructor returns the object, where others fill one in through a pointer.
  bool returns_object(const clang::CXXConstructorDecl &constructor);
  /// Whether the initialiser must know where its object lives, so that it is no C expression.
  bool needs_place(const clang::Expr &init);

  // indirect_calls.cpp
  ir::Expr function_number(const clang::FunctionDecl &function) override;

  // dynamic_classes.cpp
  ir::Block call_overrider(const ir::Function &dispatcher, const clang::CXXMethodDecl &called,
                           const Overrider &overrider) override;
  ir::Block delete_complete(const ir::Function &dispatcher, const Overrider &destructor) override;
  /// Whether the function's calls may lead to a dispatcher.
  bool may_dispatch(ir::Function &function) const;

  // variables.cpp
  /// For every variable that is not an automatic local.
  ir::Variable &variable(const clang::VarDecl &decl);
  /// A literal in device memory; `size` counts its terminator.
  /// OpenCL C has no literal whose characters are wider than a byte.
  ir::Variable &wide_string(const clang::StringLiteral &literal);
  ir::Variable &string_variable(llvm::StringRef text, std::uint64_t size);
  /// The type, with array bounds as they were written.
  ir::TypeRef declared_type(const clang::DeclaratorDecl &decl);

  // constants.cpp
  /// Whether the expression lowers to a constant expression of C.
  bool is_plain_constant(const clang::Expr &expr, const clang::ASTContext &context);
  ir::Expr plain_constant(const clang::Expr &expr, const clang::ASTContext &context);
  /// The value of a scalar variable that is known at compile time.
  std::optional<ir::Expr> constant(const clang::VarDecl &decl);
  ir::Expr enumerator(const clang::EnumConstantDecl &decl);
  /// If the expression is all of a macro's text, gives `value` the macro's name.
  ir::Expr name_macro(ir::Expr value, const clang::Expr &expr, const clang::ASTContext &context);
  ir::Expr named(ir::Constant constant) override;
  /// The number that a part of an image is, if it stands for a function or a class.
  std::optional<ir::Expr> number_in(const Image::Pointer &pointer);
  /// Nothing if the value holds an address.
  std::optional<ir::Expr> computed(const clang::APValue &value, clang::QualType type,
                                   const clang::ASTContext &context);

  bool keeps_spelling = false;  // for a reader; see spelling.cpp

private:
  void declare_signature(const clang::FunctionDecl &decl, ir::Function &function);
  void copy_references(const clang::FunctionDecl &decl, ir::Function &function);
  bool list_needs_place(const clang::Expr &list, llvm::ArrayRef<const clang::Expr *> parts);
  void give_initial_value(const clang::VarDecl &decl, ir::Variable &variable);
  ir::TypeRef with_written_bounds(const ir::TypeRef &type, clang::TypeLoc written,
                                  const clang::ASTContext &context);

  ir::Module &module_;
  Program &program_;
  Types types_;
  Dispatchers dispatchers_;
  VirtualCalls virtuals_;
  Launchers launchers_;
  FunctionPointers pointers_;
  PureFunctions pure_;
  std::map<std::pair<const clang::Decl *, std::optional<Subobject>>, ir::Function *> functions_;
  llvm::DenseSet<const ir::Function *> unfinished_;
  llvm::DenseSet<const ir::Function *> called_early_;  // while unfinished, which fixes a signature
  llvm::DenseSet<const ir::Variable *> copied_;
  llvm::DenseMap<const clang::Decl *, bool> returns_object_;
  llvm::DenseMap<const clang::Decl *, ir::Variable *> variables_;
  llvm::DenseMap<const clang::Decl *, ir::Expr> constants_;
  llvm::StringMap<std::vector<const ir::Constant *>> constants_named_;
  unsigned strings_ = 0;
};

}  // namespace cutocl::lower
