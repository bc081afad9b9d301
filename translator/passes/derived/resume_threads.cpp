// A thread's frame is copied into one private variable for as long as the thread runs. The same
// work-item always resumes it, so pointers to the thread's variables stay valid.
#include "passes/derived/resume_threads.h"

#include "analysis/progress/waits.h"
#include "ir/build.h"
#include "ir/builtins.h"
#include "passes/derived/exchanges.h"
#include "passes/derived/flatten.h"
#include "passes/derived/storage.h"
#include "passes/derived/values.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes::derived {

using namespace ir;

namespace {

TypeRef word_type() { return scalar_type(TypeKind::UInt); }

/// A mask of 0 names the lanes that arrive together.
Expr lanes_together() { return integer(0, word_type()); }

bool counts_on_convergence(const Expr &expr) {
  return expr.builtin == Builtin::ActiveMask || expr.builtin == Builtin::PresentLanes;
}

/// Until it is flattened, a loop of any kind may have a step.
void add_step(Stmt &loop, Expr step) {
  loop.step = loop.step ? binary(Op::Comma, std::move(*loop.step), std::move(step)) : step;
}

/// Lets the others run after each round of a loop that may be waiting for them. Within the round,
/// the thread may hold what it is about to give back.
void add_yields(Function &kernel) {
  const llvm::DenseSet<const Stmt *> spinning = analysis::polling_loops(kernel);
  for (Function *function : call_order({&kernel})) {
    rewrite_blocks(function->body, [&](Block &block) {
      for (Stmt &stmt : block)
        if (spinning.contains(&stmt) && stmt.kind == StmtKind::Goto)
          stmt = statement(StmtKind::Block, {}, list(evaluate(procedure(Builtin::Yield)), stmt));
        else if (spinning.contains(&stmt))
          add_step(stmt, procedure(Builtin::Yield));
    });
  }
}

/// The scheduler runs the lanes at the earliest place first. Those that have parted within a loop
/// must therefore meet at its end, before some begin the next round.
void add_reconvergence(Function &kernel) {
  const std::vector<Function *> functions = call_order({&kernel});
  llvm::DenseSet<const Function *> relying;
  const auto relies = [&](const Expr &expr) {
    return counts_on_convergence(expr) || relying.contains(expr.function);
  };
  for (Function *function : functions)
    if (any_expr(function->body, relies))
      relying.insert(function);
  for (Function *function : functions) {
    for_each_stmt(function->body, [&](Stmt &stmt) {
      if (analysis::is_loop(stmt) && analysis::any_expr_within(stmt, relies))
        add_step(stmt, procedure(Builtin::SyncWarp, {lanes_together()}));
    });
    for_each_expr(function->body, [](Expr &expr) {
      if (traits_of(expr).effect == Effect::Warp && !expr.operands.empty() &&
          expr.operands[0].builtin == Builtin::PresentLanes)
        expr.operands[0] = lanes_together();
    });
  }
}

class ScheduledExchanges final : public Exchanges {
public:
  ScheduledExchanges(Draft &draft, Variable &state) : Exchanges(draft), state_(state) {}

private:
  /// The site is filled in when all are known.
  void suspend(Builtin which, std::vector<Expr> operands) {
    operands.insert(operands.begin(), {use(state_), draft_.rank(), integer(0)});
    out_.push_back(evaluate(procedure(which, std::move(operands))));
  }

  [[nodiscard]] Expr answer(Builtin which) const {
    return builtin(which, word_type(), {use(state_), draft_.rank()});
  }

  void wait(const Expr &meeting) override {
    const std::vector<Expr> &operands = meeting.operands;
    if (meeting.builtin == Builtin::Yield)
      suspend(Builtin::AwaitTurn, {});
    else if (meeting.builtin == Builtin::SyncWarp)
      offer(meeting, integer(0));
    else if (meeting.builtin == Builtin::SyncGroup)
      suspend(Builtin::AwaitGroup, operands);
    else if (meeting.builtin == Builtin::SyncGrid)
      suspend(Builtin::AwaitGrid, operands);
    else if (meeting.builtin == Builtin::Barrier)
      count(meeting, boolean(false));
    else
      suspend(Builtin::AwaitBarrier, {operands[0], operands[1], boolean(false),
                                      boolean(meeting.builtin == Builtin::NamedArrive)});
  }

  Expr count(const Expr &meeting, Expr vote) override {
    const bool is_named = meeting.builtin == Builtin::NamedCount;
    suspend(Builtin::AwaitBarrier,
            {is_named ? meeting.operands[1] : integer(0),
             is_named ? meeting.operands[2] : integer(0), std::move(vote), boolean(false)});
    return answer(Builtin::VotesOf);
  }

  Expr offer(const Expr &meeting, Expr bits) override {
    const auto kind = meeting.builtin == Builtin::SyncWarp ? 0 : static_cast<int>(meeting.builtin);
    suspend(Builtin::AwaitLanes, {meeting.operands[0], integer(kind), std::move(bits)});
    return answer(Builtin::MembersOf);
  }

  Ballot ballot(const Expr &meeting, Expr vote) override {
    return {offer(meeting, cast(std::move(vote), scalar_type(TypeKind::ULong))),
            answer(Builtin::VotesOf)};
  }

  Expr active_lanes() override {
    return offer(procedure(Builtin::SyncWarp, {lanes_together()}), integer(0));
  }

  Variable &state_;
};

/// The stretches that control enters only at their start.
std::vector<analysis::Statements> stretches_of(const Block &flat, const Jumps &jumps) {
  std::vector<analysis::Statements> stretches;
  size_t start = 0;
  for (size_t at = 0; at < flat.size(); ++at)
    if (at + 1 == flat.size() || meeting_of(flat[at]) != nullptr || jumps.is_anchor(at + 1)) {
      stretches.push_back(analysis::Statements(flat).subspan(start, at + 1 - start));
      start = at + 1;
    }
  return stretches;
}

/// Whether each statement lies in a loop that yields.
std::vector<bool> find_waiting(const Block &flat, const Jumps &jumps) {
  std::vector<bool> is_waiting(flat.size());
  llvm::DenseSet<size_t> served;  // a yield belongs to the innermost loop around it
  for (size_t end = 0; end < flat.size(); ++end)
    for_each_goto(flat[end], [&](const std::string &name) {
      bool yields = false;
      for (size_t at = jumps.position_of(name); at < end; ++at)
        yields |= flat[at].expr && flat[at].expr->builtin == Builtin::AwaitTurn &&
                  served.insert(at).second;
      for (size_t at = jumps.position_of(name); yields && at < end; ++at)
        is_waiting[at] = true;
    });
  return is_waiting;
}

/// Makes a thread leave at each wait, for `suspended`, and go on from there by its `site`. A loop
/// with such a wait also goes round by the site: Mesa miscompiles loops that have several entries.
Block add_sites(Block flat, const Jumps &jumps, const std::vector<bool> &is_waiting, Variable &site,
                const std::string &suspended) {
  const std::string dispatch = "dispatch.";
  Block body, cases;
  const auto new_site = [&](const std::string &place, bool waits) {
    Expr number = integer(std::ssize(cases) + 2 + (waits ? 1 : 0), site.type);
    append(cases, list(statement(StmtKind::Case, number), jump_to(place)));
    return number;
  };
  for (auto [at, stmt] : llvm::enumerate(flat)) {
    if (meeting_of(stmt) != nullptr) {
      const std::string resumed = "resume." + std::to_string(at);
      stmt.expr->operands[2] = new_site(resumed, is_waiting[at]);
      append(body, list(std::move(stmt), jump_to(suspended), label(resumed)));
      continue;
    }
    Block single = list(std::move(stmt));
    replace_gotos(single, [&, from = at](const std::string &name) -> Block {
      if (jumps.position_of(name) >= from || !jumps.is_far(from, name))
        return {};
      return list(evaluate(assign(use(site), new_site(name, false))), jump_to(dispatch));
    });
    append(body, std::move(single));
  }
  body.insert(body.begin(),
              {label(dispatch), statement(StmtKind::Switch, use(site), std::move(cases))});
  return body;
}

}  // namespace

Derived resume_threads(Module &module, const Function &kernel) {
  Draft draft(module, kernel, kNvidia);
  add_yields(draft.kernel);
  add_reconvergence(draft.kernel);
  Variable &state = new_local(module, "state", draft.workspace.type);
  Block flat = ScheduledExchanges(draft, state).lower(draft.take_body());
  rematerialise(flat);
  const Jumps jumps(flat);
  const std::vector<bool> is_waiting = find_waiting(flat, jumps);
  const std::vector<Variable *> lasting =
      lasting_variables(stretches_of(flat, jumps), call_order({&draft.kernel}));
  Variable &frame = new_local(module, "frame", struct_of(module, "Frame", lasting));
  Homes homes;
  for (const auto &[field, variable] : llvm::enumerate(lasting))
    homes[variable] = member(use(frame), field);
  relocate(flat, homes);

  const auto ask = [&](Builtin which, const TypeRef &type) {
    return builtin(which, type, {use(state), draft.rank()});
  };
  Variable &site = new_local(module, "site", word_type());
  const Expr frames = builtin(Builtin::FramesOf, state.type, {use(state)});
  const Expr saved = index(cast(frames, pointer_to(frame.type, Space::Global)), draft.rank());
  const auto copy = [&](Builtin which) {
    return evaluate(procedure(
        which, {address_of(use(frame), Space::Private), address_of(saved, Space::Global)}));
  };
  const std::string suspended = "suspended.";
  Block turn = list(branch(logical_not(ask(Builtin::IsReady, scalar_type(TypeKind::Bool))),
                           list(statement(StmtKind::Continue))),
                    declare(site, ask(Builtin::SiteOf, site.type)),
                    branch(use(site), list(copy(Builtin::LoadFrame))));
  append(turn, add_sites(std::move(flat), jumps, is_waiting, site, suspended));
  append(turn, list(evaluate(procedure(Builtin::EndThread, {use(state), draft.rank()})),
                    statement(StmtKind::Continue), label(suspended), copy(Builtin::SaveFrame)));

  const Expr number = builtin(Builtin::NumberOf, draft.first_block.type, {use(state)});
  const Expr slice = binary(Op::Subtract, use(state), use(draft.state_offset));
  Block round = draft.enter_block(number, slice);
  round.push_back(draft.for_each_thread(std::move(turn), "CUTOCL_ONE_BY_ONE"));
  const Expr next = builtin(Builtin::Schedule, state.type,
                            {use(state), use(draft.workspace), use(draft.slice_bytes),
                             use(draft.state_offset), use(draft.slice_count), use(*draft.grid[0]),
                             use(*draft.grid[1]), use(*draft.grid[2])});
  // One call serves the first round and the rest, so that its barriers stand in the code once.
  const Expr none = binary(Op::Add, use(draft.workspace), use(draft.state_offset));
  const Expr has_block = binary(Op::NotEqual, assign(use(state), next), none);
  Block body = list(declare(frame), declare(state, none),
                    statement(StmtKind::While, has_block, std::move(round)));
  Derived result = draft.finish(std::move(body));
  result.frame_bytes = size_of(frame.type);
  return result;
}

}  // namespace cutocl::passes::derived
