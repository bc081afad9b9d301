// Tells which gotos of a flattened kernel lead past a meeting.
#pragma once

#include "analysis/syntax.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

namespace cutocl::passes::derived {

/// Positions count the statements at the top level. A jump is *far* if it passes a meeting, or
/// leaves a loop that has one; in converged code all threads take such a jump together.
class Jumps {
public:
  explicit Jumps(const ir::Block &flat);

  /// Whether a goto to `label` from within the statement at `position` is far.
  [[nodiscard]] bool is_far(size_t position, llvm::StringRef label) const;
  [[nodiscard]] size_t position_of(llvm::StringRef label) const { return labels_.lookup(label); }
  /// Whether the statement is, or holds, the label of a far jump.
  [[nodiscard]] bool is_anchor(size_t position) const { return is_anchor_[position]; }
  /// Whether a near jump may pass the start of the statement.
  [[nodiscard]] bool may_be_skipped(size_t position) const { return may_be_skipped_[position]; }
  /// Whether a near jump may pass it backwards.
  [[nodiscard]] bool may_be_repeated(size_t position) const { return may_be_repeated_[position]; }

private:
  llvm::StringMap<size_t> labels_;
  // How many of each stand before a position.
  std::vector<size_t> meetings_, loop_ends_;
  std::vector<bool> is_anchor_, may_be_skipped_, may_be_repeated_;
};

template <class Visit> void for_each_goto(const ir::Stmt &stmt, const Visit &visit) {
  analysis::for_each_within(stmt, [&](const ir::Stmt &inner) {
    if (inner.kind == ir::StmtKind::Goto)
      visit(inner.text);
  });
}

/// Lets `replace` give the statements that stand for each goto, or none to keep it.
void replace_gotos(ir::Block &block, llvm::function_ref<ir::Block(const std::string &)> replace);

}  // namespace cutocl::passes::derived
