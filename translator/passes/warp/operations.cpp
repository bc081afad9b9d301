#include "passes/warp/operations.h"

#include "diagnostics/diagnostics.h"
#include "ir/build.h"

#include <array>

namespace cutocl::passes::warp {

using namespace ir;

namespace {

// The first row that matches counts.
constexpr std::array kOperations = {
    Operation{"barrier", Abstention::Nothing, 0, false},
    Operation{"cutocl_syncthreads_and", Abstention::VoteYes, 0, true},
    Operation{"cutocl_syncthreads_", Abstention::VoteNo, 0, true},
    Operation{"cutocl_sync", Abstention::Nothing, 0, false},
    Operation{"cutocl_regroup", Abstention::Nothing, 0, false},
    Operation{"cutocl_anyone", Abstention::VoteNo, 0, true},
    Operation{"cutocl_activemask", Abstention::Absent, 0, false},
    Operation{"cutocl_shfl", Abstention::Zero, 1, true},
    Operation{"cutocl_ballot", Abstention::VoteNo, 1, true},
    Operation{"cutocl_any", Abstention::VoteNo, 1, true},
    Operation{"cutocl_all", Abstention::VoteYes, 1, true},
    Operation{"cutocl_uni", Abstention::LeaveMask, 0, true},
    Operation{"cutocl_match_", Abstention::LeaveMask, 0, true},
    Operation{"cutocl_reduce_", Abstention::LeaveMask, 0, true},
};

}  // namespace

const Operation &operation_of(const Expr &builtin) {
  for (const Operation &operation : kOperations)
    if (builtin.text.starts_with(operation.prefix))
      return operation;
  throw InternalError(builtin.location, "unknown warp operation '" + builtin.text + "'");
}

Expr lanes_where(Expr condition) {
  const TypeRef mask = scalar_type(TypeKind::UInt);
  Expr all = integer(-1, mask);
  all.text = "0xffffffffu";
  Expr vote = implicit_cast(std::move(condition), scalar_type(TypeKind::Int));
  return builtin("cutocl_ballot", mask, list(std::move(all), std::move(vote)), Effect::Warp);
}

Expr anyone(Expr condition, bool whole_block) {
  return builtin(whole_block ? "cutocl_anyone_in_block" : "cutocl_anyone",
                 scalar_type(TypeKind::Bool), list(std::move(condition)),
                 whole_block ? Effect::Barrier : Effect::Warp);
}

Stmt regroup(bool whole_block) {
  return evaluate(builtin(whole_block ? "barrier" : "cutocl_regroup", scalar_type(TypeKind::Void),
                          {}, whole_block ? Effect::Barrier : Effect::Warp));
}

Stmt sync_present_lanes() {
  Expr lanes = builtin("cutocl_present_lanes", scalar_type(TypeKind::UInt), {}, Effect::Thread);
  return evaluate(builtin("cutocl_syncwarp", scalar_type(TypeKind::Void), list(std::move(lanes)),
                          Effect::Warp));
}

}  // namespace cutocl::passes::warp
