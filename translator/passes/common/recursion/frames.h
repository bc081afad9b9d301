// Decides what each function of a cycle keeps during its calls, and lays out the stacks for that.
#pragma once

#include "analysis/escapes.h"
#include "analysis/liveness.h"

#include <deque>

namespace cutocl::passes::recursion {

/// A private array of frames, which runtime/device/stack.cl sizes.
struct Stack {
  ir::Variable *frames = nullptr, *depth = nullptr;
  ir::Expr capacity;
};

struct Frame {
  /// Copied into the frame before each call after which they are live, and back after it.
  std::vector<ir::Variable *> saved;
  /// These live in the frame, as a callee may reach them or they are too large to copy.
  std::vector<ir::Variable *> resident;
  analysis::LiveVariables live;  // after each call

  // Both are set by `make_stacks`, unless the function makes only tail calls.
  const Stack *stack = nullptr;
  llvm::DenseMap<const ir::Variable *, ir::Expr> homes;
};

/// Needs isolated calls. `link` is saved at each, and the variables of other functions never.
Frame frame_of(const ir::Function &function, const ir::Cycle &cycle, ir::Variable &link,
               const analysis::Escape &escape);

/// Takes a frame for each function. Those of about the same size share a stack.
std::deque<Stack> make_stacks(ir::Module &module, const ir::Cycle &cycle,
                              std::vector<Frame> &frames);

}  // namespace cutocl::passes::recursion
