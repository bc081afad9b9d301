// Finds the operations by which a loop looks at what others are writing, and those writes.
#pragma once

#include "analysis/progress/dependence.h"
#include "ir/builtins.h"

namespace cutocl::analysis {

enum class PollKind : std::uint8_t {
  Swap,   // a compare-and-swap that expects what it has seen, and fails only if another succeeds
  Count,  // an atomic sum
  Read,   // a load, or an atomic that may leave the memory as it is
  Lock,   // any other exchange
  Hidden  // a call that is not unfolded, and may do any of these
};

struct Poll {
  PollKind kind = PollKind::Swap;
  Node at;
};

/// Those among the nodes, which are of the loop. If the loop has a fence or sleeps, a plain load is
/// one too, since the compiler must then repeat it.
std::vector<Poll> polls_among(const Nodes &nodes, const Scope &loop, const Dependence &flow);

/// What an atomic or an assignment does. A plain store is an exchange.
ir::Operation operation_of(const ir::Expr &write);
/// The number that it stores or applies. For `++a` that is the node itself.
Node operand_of(Node write);
/// +1 or -1 for a sum that goes one way, and else 0.
int direction_of(Node write, const Dependence &flow);

/// The writes by which another thread may change the polled memory while the loop runs.
Nodes rivals_of(Node poll, const Scope &loop, const Dependence &flow);

/// Whether the two are the same constant, field or expression, apart from what atomics have found.
bool is_same_value(Node a, Node b, const Dependence &flow);
/// Whether both are constants, and differ.
bool is_other_constant(Node a, Node b, const Dependence &flow);
bool is_constant_value(Node node, const Dependence &flow);

}  // namespace cutocl::analysis
