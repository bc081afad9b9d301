#include "analysis/rehearsal/rehearsal.h"

#include "analysis/rehearsal/actors.h"

#include <algorithm>

namespace cutocl::analysis {

using namespace ir;

namespace {

constexpr unsigned kMostRounds = kWarpSize + 2;  // of an innermost loop that uses shared memory
constexpr unsigned kMostOuterRounds = 6;
constexpr unsigned kLeastRounds = 2;  // one round meets the next

bool may_use_shared_memory(const Stmt &stmt) {
  return any_expr_within(stmt, [](const Expr &expr) {
    return expr.kind == ExprKind::Call || (is_lvalue(expr) && is_watched(expr));
  });
}

/// Carries out statements.
class Rehearsal final : public Actors {
public:
  using Actors::Actors;

  Values call(const Function &function, const std::vector<Values> &arguments) override;

private:
  struct Frame {
    const Function *function = nullptr;
    Contents result;
    Lanes broke = 0;
    Lanes continued = 0;
  };

  void block(Statements statements);
  void statement(const Stmt &stmt);
  void if_statement(const Stmt &stmt);
  void loop(const Stmt &stmt);
  void switch_statement(const Stmt &stmt);
  unsigned most_rounds(const Stmt &loop);

  Frame frame_;
  llvm::DenseMap<const Stmt *, unsigned> most_rounds_;
};

Values Rehearsal::call(const Function &function, const std::vector<Values> &arguments) {
  const Lanes callers = active_;
  for (size_t i = 0; i < arguments.size(); ++i)
    initialize(*function.parameters[i], arguments[i]);
  Frame outer = std::exchange(frame_, {.function = &function, .result = {.seed = fresh_seed()}});
  block(function.body);
  active_ = callers;
  const Frame finished = std::exchange(frame_, std::move(outer));
  return is_void(function.result) ? Values{} : finished.result.load(0, function.result);
}

void Rehearsal::block(Statements statements) {
  for (const Stmt &stmt : statements) {
    if (active_ == 0 || is_exhausted())
      return;
    observer_.enter(stmt, active_);
    statement(stmt);
    observer_.leave();
  }
}

void Rehearsal::statement(const Stmt &stmt) {
  switch (stmt.kind) {
  case StmtKind::Evaluate:
    evaluate(*stmt.expr);
    return;
  case StmtKind::Declare:
    return stmt.expr ? initialize(*stmt.variable, evaluate(*stmt.expr)) : forget(*stmt.variable);
  case StmtKind::Block:
    return block(stmt.body);
  case StmtKind::If:
    return if_statement(stmt);
  case StmtKind::For:
  case StmtKind::While:
  case StmtKind::DoWhile:
    return loop(stmt);
  case StmtKind::Switch:
    return switch_statement(stmt);
  case StmtKind::Return:
    if (stmt.expr)
      frame_.result.store(0, stmt.expr->type, evaluate(*stmt.expr), active_);
    [[fallthrough]];
  case StmtKind::Goto:
    active_ = 0;
    return;
  case StmtKind::Break:
    frame_.broke |= std::exchange(active_, 0);
    return;
  case StmtKind::Continue:
    frame_.continued |= std::exchange(active_, 0);
    return;
  default:
    for (const Variable *changed : changed_in(stmt))
      forget(*changed);
  }
}

void Rehearsal::if_statement(const Stmt &stmt) {
  const bool exits = !stmt.body.empty() && is_jump(stmt.body.back());
  // An arm that only adjusts variables is a special case, which the second run leaves out.
  const bool alternative =
      exits ? stmt.body.size() > 1 : stmt.otherwise.empty() && may_use_shared_memory(stmt);
  const Decision decision = decide(*stmt.expr, scenario_.prefers_else ? alternative : !exits);
  const Lanes others = active_ & ~decision.lanes;
  if (decision.lanes != 0 && others != 0 && !decision.is_guess)
    observer_.part(*frame_.function, stmt, decision.lanes, others);

  const bool was_doubtful = std::exchange(is_doubtful_, is_doubtful_ || decision.is_doubtful);
  Lanes after = 0;
  for (const auto &[lanes, arm] :
       {std::pair{decision.lanes, &stmt.body}, std::pair{others, &stmt.otherwise}}) {
    // The author may know that this arm runs whenever its barrier is needed.
    if (lanes == 0 && decision.is_guess && meetings_.in(*arm))
      observer_.meet();
    active_ = lanes;
    block(*arm);
    after |= active_;
  }
  active_ = after;
  is_doubtful_ = was_doubtful;
}

unsigned Rehearsal::most_rounds(const Stmt &loop) {
  const auto [known, is_new] = most_rounds_.try_emplace(&loop, kLeastRounds);
  if (is_new && may_use_shared_memory(loop)) {
    known->second = kMostRounds;
    for_each_stmt(loop.body, [&](const Stmt &inner) {
      if (is_loop(inner))
        known->second = kMostOuterRounds;
    });
  }
  return is_tired() ? kLeastRounds : known->second;
}

void Rehearsal::loop(const Stmt &stmt) {
  for (const Stmt &start : stmt.init)
    statement(start);
  const bool was_doubtful = is_doubtful_;
  const Lanes outer_broke = std::exchange(frame_.broke, 0);
  const Lanes outer_continued = std::exchange(frame_.continued, 0);
  for (unsigned round = 0; active_ != 0; ++round) {
    Decision decision{.lanes = active_};
    if (stmt.expr && (round > 0 || stmt.kind != StmtKind::DoWhile))
      decision = decide(*stmt.expr, true);
    frame_.broke |= active_ & ~decision.lanes;
    active_ = decision.lanes;
    if (active_ != 0 && round >= (decision.is_guess ? kLeastRounds : most_rounds(stmt))) {
      for (const Variable *changed : changed_in(stmt))
        advance(*changed);
      break;
    }
    is_doubtful_ |= decision.is_doubtful;
    block(stmt.body);
    active_ |= std::exchange(frame_.continued, 0);
    if (stmt.step && active_ != 0)
      evaluate(*stmt.step);
  }
  active_ |= std::exchange(frame_.broke, outer_broke);
  frame_.continued = outer_continued;
  is_doubtful_ = was_doubtful;
}

void Rehearsal::switch_statement(const Stmt &stmt) {
  const Values selector = evaluate(*stmt.expr);
  const auto is_label = [](const Stmt &inner) { return inner.kind == StmtKind::Case; };
  const auto matches = [&](const Stmt &label) {
    Lanes lanes = 0;
    const auto value = label.expr ? constant_value(*label.expr) : std::nullopt;
    for (unsigned lane = 0; lane < kLanes && value; ++lane)
      if (is_known(selector.lanes[lane]) ? selector.lanes[lane] == Number(*value)
                                         : !scenario_.prefers_else)
        lanes |= only(lane);
    return lanes;
  };
  Lanes waiting = std::exchange(active_, 0);
  Lanes unmatched = waiting;
  for (const Stmt &inner : stmt.body)
    unmatched &= is_label(inner) ? ~matches(inner) : kAllLanes;
  const Lanes outer_broke = std::exchange(frame_.broke, 0);
  for (const Stmt &inner : stmt.body) {
    if (is_label(inner))
      active_ |= waiting & (inner.expr ? matches(inner) : unmatched);
    else
      block({&inner, 1});
    waiting &= ~active_;
  }
  active_ |= waiting | std::exchange(frame_.broke, outer_broke);
}

}  // namespace

void rehearse(const Function &kernel, const Scenario &scenario, const Meetings &meetings,
              Observer &observer) {
  Rehearsal rehearsal(scenario, meetings, observer);
  std::vector<Values> arguments;
  for (const Variable *parameter : kernel.parameters)
    arguments.push_back(
        Contents{.seed = unknown(arguments.size()), .rest_agrees = true}.load(0, parameter->type));
  rehearsal.call(kernel, arguments);
}

}  // namespace cutocl::analysis
