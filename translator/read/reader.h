// Turns Clang's AST of OpenCL C into the IR. Each function, type and table is read when a kernel
// first reaches it. Whatever the IR cannot hold throws Underivable.
#pragma once

#include "ir/build.h"
#include "read/lanes.h"
#include "read/source.h"

#include <clang/AST/Expr.h>

namespace cutocl::read {

class Reader {
public:
  Reader(Source &source, ir::Module &module) : source_(source), module_(module), lanes_(module) {}

  // declarations.cpp
  /// A kernel that another calls is read again, as a plain function.
  ir::Function &function(const clang::FunctionDecl &decl, bool is_kernel);

  bool contracts = true;

private:
  // declarations.cpp
  ir::TypeRef type(clang::QualType given, clang::SourceLocation place);
  ir::TypeRef type_of(const clang::Expr &expr);
  ir::TypeRef declared_type(const clang::DeclaratorDecl &decl);
  ir::Record &record(const clang::RecordDecl &decl);
  ir::Variable &variable(const clang::VarDecl &decl);

  // statements.cpp
  ir::Block block(const clang::Stmt *stmt);
  void add(const clang::Stmt &stmt, ir::Block &block);
  void add_loop(const clang::Stmt &stmt, ir::Block &block);
  void declare(const clang::VarDecl &decl, ir::Block &block);
  ir::Stmt inline_ptx(const clang::GCCAsmStmt &stmt);

  // expressions.cpp
  ir::Expr value(const clang::Expr &expr);
  ir::Expr value_as(const clang::Expr &expr, const ir::TypeRef &wanted, bool is_implicit = true);
  ir::Expr condition(const clang::Expr &expr);
  ir::Expr unlocated(const clang::Expr &expr);
  ir::Expr literal(const clang::Expr &expr);
  ir::Expr named(const clang::DeclRefExpr &expr);
  ir::Expr conversion(const clang::CastExpr &expr);
  ir::Expr unary(const clang::UnaryOperator &expr);
  ir::Expr binary(const clang::BinaryOperator &expr);
  ir::Expr assignment(const clang::BinaryOperator &expr);
  ir::Expr choice(const clang::ConditionalOperator &expr);
  ir::Expr list(const clang::InitListExpr &expr);
  std::vector<unsigned> lanes_of(const clang::ExtVectorElementExpr &expr);

  // calls.cpp
  ir::Expr call(const clang::CallExpr &expr);
  /// For `get_local_id(0)` and its kin, in `wanted` or a narrower type that has as many of its
  /// bits.
  std::optional<ir::Expr> position(const clang::Expr &expr, const ir::TypeRef &wanted);
  /// Nothing unless it is the marked expansion of a built-in that is a macro.
  std::optional<ir::Expr> macro_call(const clang::BinaryOperator &comma);
  ir::Expr builtin(const std::string &name, const clang::Expr &call, std::vector<ir::Expr> operands,
                   bool is_pure);

  Source &source_;
  ir::Module &module_;
  Lanes lanes_;
  std::map<std::pair<const clang::Decl *, bool>, ir::Function *> functions_;
  llvm::DenseMap<const clang::Decl *, ir::Record *> records_;
  llvm::DenseMap<const clang::Decl *, ir::Variable *> variables_;
  llvm::DenseMap<const clang::Decl *, ir::Expr> positions_;  // constants that name one
  ir::Function *function_ = nullptr;
  ir::Block *temporaries_ = nullptr;  // to declare at the start of that function
};

ir::Space space_of(clang::QualType type);
/// The depth of a stack, which the host may scale, stays as it was written.
inline constexpr llvm::StringRef kStackDepth = "CUTOCL_STACK_DEPTH";

}  // namespace cutocl::read
