#include "analysis/kernel/host_contact.h"

#include "analysis/kernel/origins.h"
#include "analysis/polling.h"
#include "analysis/syntax.h"
#include "ir/builtins.h"

namespace cutocl::analysis {
namespace {

using namespace ir;

/// The ways in which a kernel's threads talk to others.
struct Signals {
  bool has_own_system_fence = false, has_library_system_fence = false, has_device_fence = false;
  bool has_atomics = false;
  unsigned volatile_accesses = 0, volatile_stores = 0;  // in global memory
  Origins::Pointers read_afresh;
};

bool is_volatile_global(const Expr &expr) {
  return is_lvalue(expr) && expr.type->is_volatile && !is_record(expr.type) &&
         !is_array(expr.type) && space_of(expr) == Space::Global;
}

void add_signals(const Function &function, const Origins &origins, Signals &signals) {
  const bool is_library = function.location.file && function.location.file->is_system;
  for_each_expr(function.body, [&](const Expr &expr) {
    if (is_volatile_global(expr)) {
      ++signals.volatile_accesses;
      signals.read_afresh |= origins.of_place(expr);
    } else if (expr.kind == ExprKind::Assign) {
      signals.volatile_stores += expr.op == Op::None && is_volatile_global(expr.operands[0]);
    } else if (expr.kind == ExprKind::Builtin && reads_afresh(expr)) {
      signals.has_atomics = true;
      signals.read_afresh |= origins.of(expr);
    } else if (expr.kind == ExprKind::Builtin) {
      (is_library ? signals.has_library_system_fence : signals.has_own_system_fence) |=
          traits_of(expr).scope == FenceScope::System;
      signals.has_device_fence |= traits_of(expr).scope == FenceScope::Device;
    }
  });
}

}  // namespace

void mark_host_contact(const ValueFlow &flow, module::Kernel &kernel) {
  const Origins origins(flow, kernel);
  Signals signals;
  for (const Function *function : flow.functions)
    if (!records_fault(*function))
      add_signals(*function, origins, signals);

  const bool may_wait = Polling(flow.functions).waits_in(flow.functions.back());
  for (size_t i = 0; i < std::min(kernel.arguments.size(), Origins::kTraced); ++i)
    kernel.arguments[i].is_polled = may_wait && signals.read_afresh[i];

  const bool is_unanswered =
      !signals.has_device_fence &&
      (signals.volatile_stores == 0 ? signals.volatile_accesses > 0 && may_wait
                                    : signals.volatile_stores == signals.volatile_accesses);
  // A bus need not keep an atomic operation whole against the host's. A mirror notices the clash.
  kernel.meets_host = signals.has_own_system_fence ||
                      (!signals.has_atomics && (signals.has_library_system_fence || is_unanswered));
}

}  // namespace cutocl::analysis
