// The barriers and warp operations of runtime/device/warp*.cl, and what each needs.
#pragma once

#include "ir/ir.h"

#include <string_view>

namespace cutocl::passes::warp {

/// The macro that selects control flow as the author wrote it.
inline constexpr const char *kAsWritten = "defined(CUTOCL_NVIDIA)";

/// How a thread that only keeps the others company stays out of an operation's result.
enum class Abstention : std::uint8_t {
  Nothing,    // the result does not depend on it
  Zero,       // it gives 0 as `operand`
  VoteNo,     // it gives false
  VoteYes,    // it gives true
  LeaveMask,  // it is taken out of the mask, which is `operand`
  Absent,     // the result is the mask of the others
};

/// Which threads get the same result.
enum class Outcome : std::uint8_t {
  OwnInEachLane,
  FromLane,  // those that name the same source
  SameInMask,
  SameInBlock,
};

struct Operation {
  std::string_view prefix;  // of its name, which may end in a type
  Abstention abstention;
  unsigned operand;
  bool uses_scratch;
  Outcome result;
};

/// The row for a Builtin whose effect is Barrier or Warp.
const Operation &operation_of(const ir::Expr &builtin);

ir::Expr all_lanes();
/// Whether the mask leaves out no lane that reaches the operation.
bool names_all_present(const ir::Expr &mask);
/// The mask of the lanes of this warp for which `condition` holds.
ir::Expr lanes_where(ir::Expr condition);
/// Whether `condition` holds for a thread of the block; without `whole_block`, a device may
/// answer for each warp apart.
ir::Expr anyone(ir::Expr condition, bool whole_block);
ir::Expr block_barrier();
/// A __syncwarp() of the lanes that are there.
ir::Stmt sync_present_lanes();

}  // namespace cutocl::passes::warp
