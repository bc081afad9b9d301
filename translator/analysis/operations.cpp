#include "analysis/operations.h"

#include "diagnostics/diagnostics.h"
#include "ir/build.h"
#include "ir/walk.h"

#include <array>

namespace cutocl::passes::warp {

using namespace ir;

namespace {

// The first row that matches counts.
constexpr std::array kOperations = {
    Operation{"barrier", Abstention::Nothing, 0, false, Outcome::SameInBlock},
    Operation{"cutocl_syncthreads_and", Abstention::VoteYes, 0, true, Outcome::SameInBlock},
    Operation{"cutocl_syncthreads_", Abstention::VoteNo, 0, true, Outcome::SameInBlock},
    Operation{"cutocl_sync", Abstention::Nothing, 0, false, Outcome::SameInMask},
    Operation{"cutocl_regroup", Abstention::Nothing, 0, false, Outcome::SameInMask},
    Operation{"cutocl_anyone", Abstention::VoteNo, 0, true, Outcome::SameInBlock},
    Operation{"cutocl_activemask", Abstention::Absent, 0, false, Outcome::SameInMask},
    Operation{"cutocl_shfl_up_", Abstention::Zero, 1, true, Outcome::OwnInEachLane},
    Operation{"cutocl_shfl_down_", Abstention::Zero, 1, true, Outcome::OwnInEachLane},
    Operation{"cutocl_shfl_xor_", Abstention::Zero, 1, true, Outcome::OwnInEachLane},
    Operation{"cutocl_shfl_reduce_", Abstention::Zero, 1, true, Outcome::OwnInEachLane},
    Operation{"cutocl_shfl_", Abstention::Zero, 1, true, Outcome::FromLane},
    Operation{"cutocl_ballot", Abstention::VoteNo, 1, true, Outcome::SameInMask},
    Operation{"cutocl_any", Abstention::VoteNo, 1, true, Outcome::SameInMask},
    Operation{"cutocl_all", Abstention::VoteYes, 1, true, Outcome::SameInMask},
    Operation{"cutocl_uni", Abstention::LeaveMask, 0, true, Outcome::SameInMask},
    Operation{"cutocl_match_", Abstention::LeaveMask, 0, true, Outcome::OwnInEachLane},
    Operation{"cutocl_reduce_", Abstention::LeaveMask, 0, true, Outcome::SameInMask},
};

}  // namespace

const Operation &operation_of(const Expr &builtin) {
  for (const Operation &operation : kOperations)
    if (builtin.text.starts_with(operation.prefix))
      return operation;
  throw InternalError(builtin.location, "unknown warp operation '" + builtin.text + "'");
}

Expr all_lanes() {
  Expr all = integer(-1, scalar_type(TypeKind::UInt));
  all.text = "0xffffffffu";
  return all;
}

bool names_all_present(const Expr &mask) {
  return same_expr(mask, all_lanes()) ||
         (mask.kind == ExprKind::Builtin &&
          (mask.text == "cutocl_activemask" || mask.text == "cutocl_present_lanes"));
}

Expr lanes_where(Expr condition) {
  Expr vote = implicit_cast(std::move(condition), scalar_type(TypeKind::Int));
  return builtin("cutocl_ballot", scalar_type(TypeKind::UInt), list(all_lanes(), std::move(vote)),
                 Effect::Warp);
}

Expr anyone(Expr condition, bool whole_block) {
  return builtin(whole_block ? "cutocl_anyone_in_block" : "cutocl_anyone",
                 scalar_type(TypeKind::Bool), list(std::move(condition)),
                 whole_block ? Effect::Barrier : Effect::Warp);
}

Expr block_barrier() {
  return builtin("barrier", scalar_type(TypeKind::Void), {}, Effect::Barrier);
}

Stmt sync_present_lanes() {
  Expr lanes = builtin("cutocl_present_lanes", scalar_type(TypeKind::UInt), {}, Effect::Thread);
  return evaluate(builtin("cutocl_syncwarp", scalar_type(TypeKind::Void), list(std::move(lanes)),
                          Effect::Warp));
}

}  // namespace cutocl::passes::warp
