// Views of Clang's AST that hide distinctions without meaning for the generated code.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

namespace cutocl::lower {

/// Skips the nodes that only forward another, including copies that C++ elides.
const clang::Expr &unwrap(const clang::Expr &expr);

/// The class of an object, or of what a pointer leads to.
const clang::CXXRecordDecl &object_class(clang::QualType type);
/// How far into the derived class the cast's base starts.
std::int64_t base_offset(const clang::CastExpr &expr, const clang::CXXRecordDecl *derived);

/// A braced or parenthesised list, or a lambda's captures.
struct InitList {
  llvm::ArrayRef<const clang::Expr *> parts;  // bases, then named fields; or elements
  const clang::Expr *filler = nullptr;        // for an array's remaining elements
  const clang::FieldDecl *union_field = nullptr;
};

std::optional<InitList> as_init_list(const clang::Expr &expr);

/// Whether the initialiser is implied, and gives only zero bytes.
bool is_zero(const clang::Expr &init);

/// A built-in assignment or increment, or a class's trivial assignment operator.
struct Assignment {
  const clang::Expr *target = nullptr;
  const clang::Expr *source = nullptr;              // null for an increment or decrement
  clang::BinaryOperatorKind op = clang::BO_Assign;  // else the operation, such as BO_Add
  clang::QualType operand_type;                     // in which that operation works
  bool is_postfix = false;
};

std::optional<Assignment> as_assignment(const clang::Expr &expr);

template <class Test> bool any_node(const clang::Stmt *stmt, const Test &test) {
  return stmt != nullptr && (test(*stmt) || llvm::any_of(stmt->children(), [&](const auto *child) {
                               return any_node(child, test);
                             }));
}

}  // namespace cutocl::lower
