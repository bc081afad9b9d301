// Shows a kernel as if all its calls were inlined, without copying any code.
#pragma once

#include "analysis/syntax.h"

#include <llvm/ADT/DenseMap.h>

#include <deque>
#include <ranges>

namespace cutocl::analysis {

/// A statement, or a function's body, as one chain of calls reaches it.
struct Scope {
  const ir::Stmt *stmt = nullptr;  // null for a body
  const ir::Function *function = nullptr;
  const Scope *outer = nullptr;  // the statement around it, or the one that makes the call
  const Scope *body = nullptr;   // of its function
  bool is_otherwise = false;     // it stands in the second arm of `outer`
  unsigned first = 0, last = 0;  // its place in the text, and that of the last scope in it
  /// The statements that stand directly in it. A loop's `init` comes before the loop.
  std::vector<const Scope *> inner;
  std::vector<const Scope *> jumps;  // its breaks and continues; a body's returns and gotos

  [[nodiscard]] bool is(ir::StmtKind kind) const { return stmt != nullptr && stmt->kind == kind; }
  [[nodiscard]] bool is_loop() const { return stmt != nullptr && analysis::is_loop(*stmt); }
  [[nodiscard]] bool holds(const Scope &other) const {
    return first <= other.first && other.first <= last;
  }
  /// What decides whether, or how often, the statements in it run. Null if nothing does.
  [[nodiscard]] const ir::Expr *condition() const;
};

/// An expression in such a scope.
struct Node {
  using Key = std::pair<const ir::Expr *, const Scope *>;

  const ir::Expr *expr = nullptr;
  const Scope *scope = nullptr;

  const ir::Expr *operator->() const { return expr; }
  const ir::Expr &operator*() const { return *expr; }
  Node operator[](size_t operand) const { return {&expr->operands[operand], scope}; }
  bool operator==(const Node &) const = default;
  [[nodiscard]] Key key() const { return {expr, scope}; }
};

using Nodes = std::vector<Node>;
using NodeSet = llvm::DenseSet<Node::Key>;
using NodeTest = llvm::function_ref<bool(Node)>;

class Unfolding {
public:
  explicit Unfolding(const ir::Function &kernel);

  [[nodiscard]] const Scope &kernel() const { return scopes_.front(); }
  /// The body that a call runs. Null for any other node, for a function that records a fault, and
  /// for the last calls of a kernel that has too many.
  [[nodiscard]] const Scope *callee(Node node) const { return callees_.lookup(node.key()); }

  /// The scope and all that are in it, in the order of the text.
  [[nodiscard]] auto within(const Scope &scope) const {
    return std::ranges::subrange(scopes_.begin() + scope.first, scopes_.begin() + scope.last + 1);
  }
  [[nodiscard]] Nodes nodes_in(const Scope &scope, NodeTest test) const;

private:
  Scope &open(const ir::Stmt *stmt, const ir::Function &function, const Scope *outer);
  const Scope &add_body(const ir::Function &function, const Scope *caller);
  void add(const ir::Block &block, Scope &outer, bool is_otherwise);
  void add_jump(const Scope &jump);

  std::deque<Scope> scopes_;
  llvm::DenseMap<Node::Key, const Scope *> callees_;
};

/// Whether the two lie in different arms of a branch.
bool exclude_each_other(const Scope &a, const Scope &b);

}  // namespace cutocl::analysis
