// Turns a thread's counting loop inside out, so that all threads go through it round by round.
//
// CUDA code is written for neighbouring threads to touch neighbouring memory in each round. A CPU
// gets that order, and an innermost loop that it can vectorise, only if the threads take turns.
#pragma once

#include "passes/derived/values.h"

namespace cutocl::passes::derived {

/// Brings such loops to the top level of a flattened kernel, by making gotos of the ifs around
/// them.
ir::Block expose_loops(ir::Block flat);

/// What stands for a loop, in order. The rounds go on while each thread of the work-item has one
/// to do, so they need no flags, and never wait for a few threads that have many.
struct Rounds {
  ir::Block lead;    // ends the region before the loop
  ir::Block before;  // the work-item's own
  ir::Block round;   // a region
  ir::Block after;   // the work-item's own
  ir::Stmt rest;     // starts the next region, and does the rounds that a thread has left
};

/// Empty unless the statement is a loop that gains. The rounds count in `ready`, which must be 0
/// before them and is so afterwards. `addressed` are the variables whose address the kernel takes.
std::optional<Rounds> in_rounds(ir::Module &module, const ir::Stmt &loop, const Common &common,
                                const ir::VariableSet &addressed, ir::Variable &ready,
                                const std::string &name);

}  // namespace cutocl::passes::derived
