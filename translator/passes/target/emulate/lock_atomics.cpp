#include "passes/target/emulate/lock_atomics.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/walk.h"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace cutocl::passes {
namespace {

using namespace ir;

bool is_wide_atomic(const Expr &expr) {
  return traits_of(expr).family == Family::Atomic && size_of(expr.type) == 8;
}

/// As cutocl_combine64 knows it.
char letter_of(const Expr &atomic) {
  static const std::map<Operation, char> letters = {
      {Operation::Add, '+'},      {Operation::And, '&'},
      {Operation::Or, '|'},       {Operation::Xor, '^'},
      {Operation::Min, '<'},      {Operation::Max, '>'},
      {Operation::Exchange, '='}, {Operation::CompareExchange, '?'}};
  return letters.at(traits_of(atomic).operation);
}

void add_lock(Expr &atomic, Variable &locks) {
  if (atomic.builtin == Builtin::AtomicAddReal) {
    atomic.builtin = Builtin::LockedAddDouble;
  } else {
    if (atomic.builtin != Builtin::AtomicCompare64)
      atomic.operands.insert(atomic.operands.begin() + 1, zero(atomic.type));
    atomic.operands.push_back(character(letter_of(atomic)));
    atomic.builtin = Builtin::LockedUpdate;
  }
  atomic.operands.push_back(use(locks));
}

}  // namespace

bool has_wide_atomics(Function &kernel) {
  return std::ranges::any_of(call_order({&kernel}), [](const Function *function) {
    return any_expr(function->body, is_wide_atomic);
  });
}

void lock_atomics(Module &module) {
  std::unordered_set<const Function *> locking;
  const auto takes_locks = [&](const Expr &expr) {
    return is_wide_atomic(expr) || (expr.kind == ExprKind::Call && locking.contains(expr.function));
  };
  for (Function *function : call_order(kernels(module))) {
    if (!any_expr(function->body, takes_locks))
      continue;
    Variable &locks = module.add(
        Variable{.name = "locks", .type = pointer_to(scalar_type(TypeKind::UInt), Space::Global)});
    function->parameters.push_back(&locks);
    locking.insert(function);
    for_each_expr(function->body, [&](Expr &expr) {
      if (is_wide_atomic(expr))
        add_lock(expr, locks);
      else if (takes_locks(expr))
        expr.operands.push_back(use(locks));
    });
  }
}

}  // namespace cutocl::passes
