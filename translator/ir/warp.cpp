#include "ir/warp.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/walk.h"

namespace cutocl::ir {

Expr all_lanes() {
  Expr all = integer(-1, scalar_type(TypeKind::UInt));
  all.text = "0xffffffffu";
  return all;
}

bool names_all_present(const Expr &mask) {
  return same_expr(mask, all_lanes()) || mask.builtin == Builtin::ActiveMask ||
         mask.builtin == Builtin::PresentLanes;
}

Expr lanes_where(Expr condition) {
  Expr vote = implicit_cast(std::move(condition), scalar_type(TypeKind::Int));
  return builtin(Builtin::Ballot, scalar_type(TypeKind::UInt), list(all_lanes(), std::move(vote)));
}

Expr anyone(Expr condition, bool whole_block) {
  return builtin(whole_block ? Builtin::AnyoneInBlock : Builtin::Anyone,
                 scalar_type(TypeKind::Bool), list(std::move(condition)));
}

Expr block_barrier() { return builtin(Builtin::Barrier, scalar_type(TypeKind::Void), {}); }

Stmt sync_present_lanes() {
  Expr lanes = builtin(Builtin::PresentLanes, scalar_type(TypeKind::UInt), {});
  return evaluate(builtin(Builtin::SyncWarp, scalar_type(TypeKind::Void), list(std::move(lanes))));
}

}  // namespace cutocl::ir
