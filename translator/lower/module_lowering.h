// Lowers the entities that functions share, each once and when a kernel first reaches it.
#pragma once

#include "lower/builder.h"
#include "lower/function_pointers.h"
#include "lower/types.h"

#include <llvm/ADT/DenseSet.h>

namespace clang {
class APValue;
class CXXConstructorDecl;
class DeclaratorDecl;
class EnumConstantDecl;
class StringLiteral;
}  // namespace clang

namespace cutocl::lower {

class ModuleLowering final : public Callees {
public:
  ModuleLowering(ir::Module &module, Program &program, const clang::ASTContext &context)
      : module_(module), program_(program), types_(module, program, context),
        pointers_(module, program, types_, *this) {}

  ir::Module &module() { return module_; }
  Program &program() { return program_; }
  Types &types() { return types_; }
  FunctionPointers &pointers() { return pointers_; }
  [[nodiscard]] const PureFunctions &pure_functions() const { return pure_; }

  // functions.cpp
  ir::Function &function(const clang::FunctionDecl &decl) override;
  ir::Stmt trap(const clang::ASTContext &context) override;
  [[nodiscard]] bool is_copied(const ir::Variable &parameter) const override {
    return copied_.contains(&parameter);
  }
  /// Whether the constructor returns the object, where others fill one in through a pointer.
  bool returns_object(const clang::CXXConstructorDecl &constructor);
  /// Whether the initialiser must know where its object lives, so that it is no C expression.
  bool needs_place(const clang::Expr &init);

  // indirect_calls.cpp
  ir::Expr function_number(const clang::FunctionDecl &function) override;

  // variables.cpp
  /// For every variable that is not an automatic local.
  ir::Variable &variable(const clang::VarDecl &decl);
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
  /// Nothing if the value holds an address.
  std::optional<ir::Expr> computed(const clang::APValue &value, clang::QualType type,
                                   const clang::ASTContext &context);

private:
  void declare_signature(const clang::FunctionDecl &decl, ir::Function &function);
  void copy_references(const clang::FunctionDecl &decl, ir::Function &function);
  bool list_needs_place(const clang::Expr &list, llvm::ArrayRef<const clang::Expr *> parts);
  void give_initial_value(const clang::VarDecl &decl, ir::Variable &variable);
  ir::Variable &string_variable(const clang::StringLiteral &literal);
  ir::TypeRef with_written_bounds(const ir::TypeRef &type, clang::TypeLoc written,
                                  const clang::ASTContext &context);
  ir::Expr named(ir::Constant constant);

  ir::Module &module_;
  Program &program_;
  Types types_;
  FunctionPointers pointers_;
  PureFunctions pure_;
  llvm::DenseMap<const clang::Decl *, ir::Function *> functions_;
  llvm::DenseSet<const ir::Function *> unfinished_;
  llvm::DenseSet<const ir::Variable *> copied_;
  llvm::DenseMap<const clang::Decl *, bool> returns_object_;
  llvm::DenseMap<const clang::Decl *, ir::Variable *> variables_;
  llvm::DenseMap<const clang::Decl *, ir::Expr> constants_;
  llvm::StringMap<std::vector<const ir::Constant *>> constants_named_;
  unsigned strings_ = 0;
};

}  // namespace cutocl::lower
