#include "analysis/progress/polls.h"

#include "analysis/polling.h"
#include "ir/builtins.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::analysis {

using namespace ir;

struct Polls::Scope {
  const Dependence &dependence;
  llvm::ArrayRef<Variable *> parameters;  // if the code is a whole function
};

namespace {

PollKind kind_of_atomic(const Expr &atomic) {
  switch (traits_of(atomic).operation) {
  case Operation::CompareExchange:
    return PollKind::Swap;
  case Operation::Exchange:
    return PollKind::Lock;
  case Operation::Add:
  case Operation::Subtract:
  case Operation::Increment:
  case Operation::Decrement: {
    const Expr &amount = without_casts(atomic.operands.back());
    const bool is_zero =
        constant_value(amount) == 0 || (amount.kind == ExprKind::Real && amount.real == 0);
    return is_zero ? PollKind::Read : PollKind::Count;
  }
  default:
    return PollKind::Read;
  }
}

/// The value of which this one is a mere copy.
const Expr &original_of(const Expr &value) {
  const bool copies = value.kind == ExprKind::Cast || value.builtin == Builtin::BitCast ||
                      (value.kind == ExprKind::Assign && value.op == Op::None);
  return copies ? original_of(value.operands.back()) : value;
}

void add_roots_outside_loops(const Block &block, Dependence::Exprs &roots) {
  for (const Stmt &stmt : block)
    if (!is_loop(stmt) || (stmt.expr && constant_value(*stmt.expr) == 0)) {
      for_each_root(stmt, [&](const Expr &root) { roots.push_back(&root); });
      add_roots_outside_loops(stmt.body, roots);
      add_roots_outside_loops(stmt.otherwise, roots);
    }
}

}  // namespace

Polls::Polls(const std::vector<Function *> &functions) {
  for (const Function *function : functions)
    if (!function->is_kernel && !records_fault(*function) &&
        llvm::any_of(function->body, [&](const Stmt &stmt) { return any_in(stmt); }))
      summarise(*function);
}

bool Polls::any_in(const Stmt &stmt) const {
  return any_expr_within(stmt, [&](const Expr &expr) {
    return reads_afresh(expr) || summaries_.contains(expr.function);
  });
}

void Polls::summarise(const Function &function) {
  const Dependence dependence(function.body);
  Dependence::Exprs roots;
  add_roots_outside_loops(function.body, roots);
  std::vector<Poll> polls;
  for (const Expr *root : roots)
    add(*root, {dependence, function.parameters}, polls);
  // Code that is older than __syncwarp() passes values through volatile shared memory.
  if (llvm::any_of(dependence.steps, [](const Dependence::Step &step) {
        return step.effect != nullptr && modifies_operand(*step.effect) &&
               space_of(step.effect->operands[0]) == Space::Local;
      }))
    llvm::erase_if(polls,
                   [](const Poll &p) { return p.space == Space::Local && is_lvalue(*p.at); });
  if (!polls.empty())
    summaries_[&function] = *std::ranges::max_element(polls, {}, &Poll::kind);
}

std::vector<Poll> Polls::in(const Dependence::Exprs &exprs, const Dependence &dependence) const {
  std::vector<Poll> found;
  for (const Expr *expr : exprs)
    add(*expr, {dependence, {}}, found);
  return found;
}

void Polls::add(const Expr &expr, const Scope &scope, std::vector<Poll> &found) const {
  VariableSet seen;
  if (const auto summary = summaries_.find(expr.function); summary != summaries_.end()) {
    Poll &poll = found.emplace_back(summary->second);
    poll.at = &expr;
    if (const std::optional<size_t> position = std::exchange(poll.expected, {}))
      expect(poll, expr.operands[*position], scope, seen);
  } else if (traits_of(expr).family == Family::Atomic) {
    found.push_back({kind_of_atomic(expr), expr.operands[0].type->space, &expr});
    if (found.back().kind == PollKind::Swap)
      expect(found.back(), expr.operands[1], scope, seen);
  } else if (reads_afresh(expr)) {
    found.push_back({PollKind::Read, space_of(expr), &expr});
    return;
  }
  const bool only_locates = expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay ||
                            (expr.kind == ExprKind::Assign && expr.op == Op::None);
  for (const Expr &operand : llvm::drop_begin(expr.operands, only_locates ? 1 : 0))
    add(operand, scope, found);
}

/// Makes the poll a Lock unless `value`, or what it points to, can only have come from memory.
void Polls::expect(Poll &poll, const Expr &value, const Scope &scope, VariableSet &seen) const {
  const Expr &source = original_of(value);
  if (traits_of(source).family == Family::Atomic || summaries_.contains(source.function) ||
      (is_lvalue(source) && space_of(source) != Space::Private))
    return;
  if (source.kind == ExprKind::Call && source.operands.size() == 1)
    return expect(poll, source.operands[0], scope, seen);  // most likely a conversion
  const Variable *variable =
      is_lvalue(source) || source.kind == ExprKind::AddressOf ? base_of(source) : nullptr;
  if (variable != nullptr && !seen.insert(variable).second)
    return;
  if (const auto *parameter = llvm::find(scope.parameters, variable);
      parameter != scope.parameters.end()) {
    poll.expected = parameter - scope.parameters.begin();
    return;
  }
  bool is_set = false;
  for (const Dependence::Step &step : scope.dependence.steps)
    if (variable != nullptr && step.target == variable) {
      is_set = true;
      expect(poll, *step.value, scope, seen);
    }
  if (!is_set)
    poll.kind = PollKind::Lock;
}

}  // namespace cutocl::analysis
