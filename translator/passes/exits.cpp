#include "passes/exits.h"

#include "ir/build.h"

#include <algorithm>

namespace cutocl::passes {

using namespace analysis;
using namespace ir;

namespace {

bool is_breakable(const Stmt &stmt) { return is_loop(stmt) || stmt.kind == StmtKind::Switch; }

struct ExitReplacer {
  const std::vector<const Stmt *> &exits;
  Variable &running;
  llvm::function_ref<Block(const Stmt &)> replace;

  [[nodiscard]] bool is_exit(const Stmt &stmt) const {
    return std::ranges::count(exits, &stmt) != 0;
  }

  [[nodiscard]] bool holds_exit(const Stmt &stmt) const {
    bool found = false;
    for_each_within(stmt, [&](const Stmt &inner) { found = found || is_exit(inner); });
    return found;
  }

  /// Inside a loop or switch, a break does the skipping.
  [[nodiscard]] Block copy(Statements statements, bool can_break) const {
    Block result;
    for (size_t i = 0; i < statements.size(); ++i) {
      const Stmt &stmt = statements[i];
      if (!holds_exit(stmt)) {
        result.push_back(stmt);
        continue;
      }
      append(result, is_exit(stmt) ? copy_exit(stmt, can_break) : copy_holder(stmt, can_break));
      if (!can_break && i + 1 < statements.size()) {
        result.push_back(branch(use(running), copy(statements.subspan(i + 1), false)));
        break;
      }
    }
    return result;
  }

  [[nodiscard]] Block copy_exit(const Stmt &stmt, bool can_break) const {
    Block result = replace(stmt);
    result.front().comments = stmt.comments;
    if (can_break)
      result.push_back(statement(StmtKind::Break));
    return result;
  }

  [[nodiscard]] Block copy_holder(const Stmt &stmt, bool can_break) const {
    Block result = {stmt};
    result[0].body = copy(stmt.body, can_break || is_breakable(stmt));
    result[0].otherwise = copy(stmt.otherwise, can_break);
    if (can_break && is_breakable(stmt))
      result.push_back(branch(logical_not(use(running)), list(statement(StmtKind::Break))));
    return result;
  }
};

}  // namespace

Block replace_exits(Statements statements, const std::vector<const Stmt *> &exits,
                    Variable &running, llvm::function_ref<Block(const Stmt &)> replace) {
  return ExitReplacer{exits, running, replace}.copy(statements, false);
}

}  // namespace cutocl::passes
