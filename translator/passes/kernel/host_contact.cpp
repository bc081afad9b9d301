#include "passes/kernel/host_contact.h"

#include "passes/faults/polling.h"
#include "passes/warp/syntax.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes {

using namespace ir;

void mark_host_contact(const ValueFlow &flow, module::Kernel &kernel) {
  const Polling polling(flow.functions);
  bool has_own_fence = false, has_library_fence = false, has_device_fence = false,
       has_atomics = false;
  unsigned accesses = 0, stores = 0;  // of volatile objects in global memory
  const auto is_watched = [](const Expr &expr) {
    return is_lvalue(expr) && expr.type->is_volatile && warp::space_of(expr) == Space::Global;
  };
  for (const Function *function : flow.functions) {
    if (records_fault(*function))
      continue;
    const bool is_library = function->location.file && function->location.file->is_system;
    for_each_stmt(function->body, [&](const Stmt &s) { kernel.may_wait |= polling.may_wait(s); });
    for_each_expr(function->body, [&](const Expr &expr) {
      if (is_watched(expr) && !is_record(expr.type) && !is_array(expr.type))
        ++accesses;
      if (expr.kind == ExprKind::Assign && expr.op == Op::None && is_watched(expr.operands[0]))
        ++stores;
      if (expr.kind != ExprKind::Builtin)
        return;
      (is_library ? has_library_fence : has_own_fence) |= expr.text == "cutocl_threadfence_system";
      has_device_fence |= expr.text == "cutocl_threadfence";
      has_atomics |= reads_afresh(expr);
    });
  }
  const bool is_unanswered = stores == 0 ? accesses > 0 && kernel.may_wait : stores >= accesses;
  // A bus need not keep an atomic operation whole against the host's. A mirror notices the clash.
  kernel.meets_host = has_own_fence ||
                      (!has_atomics && (has_library_fence || (is_unanswered && !has_device_fence)));
}

}  // namespace cutocl::passes
