// Follows the values and addresses of an unfolded kernel back to where they come from.
#pragma once

#include "analysis/progress/unfolding.h"

#include <llvm/ADT/SmallVector.h>

namespace cutocl::analysis {

/// An atomic, or an lvalue in global or shared memory.
bool is_access(const ir::Expr &expr);
/// The lvalue that a node assigns, or else the node itself.
Node target_of(Node node);
ir::Space space_of_access(const ir::Expr &access);

/// It takes no account of the order of statements, nor of which element of an array is meant. A
/// field is one cell for all objects of its type.
class Dependence {
public:
  /// A private variable, a field, or the result of a call.
  using Cell = std::pair<const void *, const Scope *>;

  struct Step {
    Node value;  // for `a += b`, the whole operation
    const Scope *scope = nullptr;
    const ir::Expr *effect = nullptr;  // the assignment, if it is one
  };

  explicit Dependence(const ir::Function &kernel);

  /// The private variables and fields that an lvalue may be, or be part of.
  [[nodiscard]] Nodes objects_of(Node lvalue) const;
  [[nodiscard]] static Cell cell_of(Node object);
  /// Those in the scope that give a value to the cell.
  [[nodiscard]] std::vector<Step> steps_to(Cell cell, const Scope &within) const;
  /// What the node is a mere copy of, by the steps in the scope. Nothing, if it is no copy.
  [[nodiscard]] Nodes originals_of(Node node, const Scope &within) const;
  /// The same, all the way back. A pointer counts as a copy of the one that it is an offset from.
  [[nodiscard]] Nodes sources_of(Node node, const Scope &within) const;
  [[nodiscard]] Nodes sources_of(Node node) const { return sources_of(node, code.kernel()); }

  /// All that is evaluated in the scope on the way to a value, or to an access's address.
  [[nodiscard]] Nodes slice(Node value, const Scope &within) const;
  [[nodiscard]] Nodes slice_of_address(Node access, const Scope &within) const;
  /// The same for whether the jumps are taken and the condition holds, with the conditions of all
  /// steps on the way.
  [[nodiscard]] Nodes slice_of_decision(const std::vector<const Scope *> &jumps,
                                        const Scope &within) const;

  /// Whether two accesses may be to the same array or field. A kernel's arguments count as apart.
  [[nodiscard]] bool may_overlap(Node a, Node b) const;
  /// Whether their addresses are also made by the same arithmetic.
  [[nodiscard]] bool is_same_place(Node a, Node b) const;
  /// Whether the host chooses the memory of the access.
  [[nodiscard]] bool is_through_argument(Node access) const;

  const Unfolding code;
  Nodes writes;  // the atomics, and the assignments to global and shared memory

private:
  class Slicer;

  /// A variable, an argument or a field that holds a pointer, and the fields within its memory.
  struct Region {
    const void *root = nullptr;  // null for any
    bool is_argument = false;
    llvm::SmallVector<std::pair<const ir::Record *, unsigned>, 2> fields;
  };

  void add_direct_steps(const Scope &scope);
  void add_indirect_steps(Node node);
  [[nodiscard]] bool is_argument(Node node) const;
  [[nodiscard]] std::vector<Region> regions_of(Node access) const;
  [[nodiscard]] std::vector<Region> regions_at(Node pointer) const;

  llvm::DenseMap<Cell, std::vector<Step>> steps_;
  /// The lvalues that are being followed, since a pointer may be made from itself.
  mutable NodeSet open_;
};

}  // namespace cutocl::analysis
