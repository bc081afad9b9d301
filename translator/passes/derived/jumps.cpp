#include "passes/derived/jumps.h"

#include "ir/build.h"
#include "passes/derived/flatten.h"

namespace cutocl::passes::derived {

using namespace ir;

Jumps::Jumps(const Block &flat)
    : meetings_{0}, loop_ends_{0}, is_anchor_(flat.size()), may_be_skipped_(flat.size()),
      may_be_repeated_(flat.size()) {
  for (size_t at = 0; at < flat.size(); ++at) {
    meetings_.push_back(meetings_.back() + (meeting_of(flat[at]) != nullptr ? 1 : 0));
    analysis::for_each_within(flat[at], [&](const Stmt &stmt) {
      if (stmt.kind == StmtKind::Label)
        labels_[stmt.text] = at;
    });
  }
  for (size_t at = 0; at < flat.size(); ++at) {
    loop_ends_.push_back(loop_ends_.back());
    for_each_goto(flat[at], [&](const std::string &name) {
      if (position_of(name) < at && is_far(at, name))
        ++loop_ends_.back();
    });
  }
  for (size_t at = 0; at < flat.size(); ++at)
    for_each_goto(flat[at], [&](const std::string &name) {
      const size_t target = position_of(name);
      if (is_far(at, name)) {
        is_anchor_[target] = true;
        return;
      }
      for (size_t passed = std::min(at, target) + 1; passed <= std::max(at, target); ++passed) {
        may_be_skipped_[passed] = true;
        may_be_repeated_[passed] = may_be_repeated_[passed] || target < at;
      }
    });
}

bool Jumps::is_far(size_t position, llvm::StringRef label) const {
  const size_t target = position_of(label);
  return meetings_[target] != meetings_[position] ||
         (target > position && loop_ends_[target] != loop_ends_[position + 1]);
}

void replace_gotos(Block &block, llvm::function_ref<Block(const std::string &)> replace) {
  rewrite_blocks(block, [&](Block &inner) {
    Block result;
    for (Stmt &stmt : inner) {
      Block steps = stmt.kind == StmtKind::Goto ? replace(stmt.text) : Block();
      append(result, steps.empty() ? list(std::move(stmt)) : std::move(steps));
    }
    inner = std::move(result);
  });
}

}  // namespace cutocl::passes::derived
