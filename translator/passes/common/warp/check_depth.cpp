#include "passes/common/warp/check_depth.h"

#include "analysis/meetings.h"

#include <algorithm>

namespace cutocl::passes::warp {

using namespace analysis;
using namespace ir;

namespace {

constexpr unsigned kDeepestLoop = 128;
constexpr unsigned kDeepestMeeting = 1000;

struct DepthChecker {
  const Function &function;
  const Meetings &meetings;
  const Context &context;

  /// Reports the first statement that is too deep, and then returns false.
  [[nodiscard]] bool check(const Block &block, unsigned depth, unsigned loops) const {
    return std::ranges::all_of(block, [&](const Stmt &stmt) {
      const unsigned loops_here = loops + (is_loop(stmt) ? 1 : 0);
      if (loops_here > kDeepestLoop)
        return refuse(stmt, "loops nest more than " + std::to_string(kDeepestLoop) +
                                " deep in a kernel with barriers or warp operations");
      if (depth > kDeepestMeeting && meetings.in(stmt))
        return refuse(stmt, "more than " + std::to_string(kDeepestMeeting) +
                                " branches and loops stand around a barrier or warp operation");
      return check(stmt.body, depth + 1, loops_here) &&
             check(stmt.otherwise, depth + 1, loops_here);
    });
  }

  [[nodiscard]] bool refuse(const Stmt &stmt, std::string message) const {
    context.error(function, "too-deep", stmt.location, std::move(message),
                  "move the inner part into a function, or turn a chain of else if into a switch");
    return false;
  }
};

}  // namespace

void check_depth(Module &module, Context &context) {
  const Meetings meetings = Meetings::indexed(module);
  std::vector<Function *> meeting_kernels = kernels(module);
  std::erase_if(meeting_kernels, [&](const Function *kernel) { return !meetings.in(*kernel); });
  for (const Function *function : call_order(meeting_kernels))
    if (!DepthChecker{*function, meetings, context}.check(function->body, 0, 0))
      return;
}

}  // namespace cutocl::passes::warp
