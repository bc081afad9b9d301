#include "passes/target/converge/predicate.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/warp.h"
#include "passes/exits.h"

#include <algorithm>
#include <ranges>

namespace cutocl::passes::warp {

using namespace analysis;
using namespace ir;

namespace {

VariableSet declared_in(Statements statements) {
  VariableSet variables;
  for (const Stmt &stmt : statements)
    if (stmt.kind == StmtKind::Declare)
      variables.insert(stmt.variable);
  return variables;
}

bool is_written_call(const Stmt &stmt, Builtin which) {
  return stmt.kind == StmtKind::Evaluate && stmt.expr->builtin == which && stmt.location.file;
}

/// NVIDIA's hardware pairs the nth barrier of one branch with the nth of the other.
Block interleave(Block first, Block second) {
  Block result;
  auto a = first.begin();
  auto b = second.begin();
  for (const Builtin sync : {Builtin::Barrier, Builtin::SyncWarp}) {
    const auto is_sync = [&](const Stmt &stmt) { return is_written_call(stmt, sync); };
    for (;; ++a, ++b) {
      const auto a_sync = std::find_if(a, first.end(), is_sync);
      const auto b_sync = std::find_if(b, second.end(), is_sync);
      if (a_sync == first.end() || b_sync == second.end())
        break;
      std::move(std::exchange(a, a_sync), a_sync, std::back_inserter(result));
      std::move(std::exchange(b, b_sync), b_sync + 1, std::back_inserter(result));
    }
  }
  std::move(a, first.end(), std::back_inserter(result));
  std::move(b, second.end(), std::back_inserter(result));
  return result;
}

/// Whether a block in which no thread was meant to run the loop can afford to run it idle. Other
/// bounds may make sense only for the threads that were.
bool has_plain_bounds(const Stmt &loop, const Function &function) {
  if (loop.kind != StmtKind::For || !loop.expr || !loop.step)
    return false;
  VariableSet counters;
  for (const Stmt &start : loop.init) {
    const VariableSet changed = changed_in(start);
    counters.insert(changed.begin(), changed.end());
    counters.insert(start.variable);
  }
  for_each_stmt(function.body, [&](const Stmt &stmt) {
    if (stmt.kind == StmtKind::Declare && stmt.variable->type->is_const && stmt.expr &&
        constant_value(*stmt.expr))
      counters.insert(stmt.variable);
  });
  const auto is_plain = [&](const Expr &expr) {
    return !any_expr(expr, [&](const Expr &node) {
      return (node.kind == ExprKind::Variable && !counters.contains(node.variable)) ||
             (node.kind == ExprKind::WorkItem && node.work_item != WorkItem::BlockSize);
    });
  };
  const Expr &test = *loop.expr;
  const bool counts_to_parameter =
      function.is_kernel && test.op == Op::Less && is_plain(test.operands[0]) &&
      std::ranges::count(function.parameters, without_casts(test.operands[1]).variable) != 0;
  return (counts_to_parameter || is_plain(test)) && is_plain(*loop.step) &&
         std::ranges::all_of(loop.init, [&](const Stmt &s) { return s.expr && is_plain(*s.expr); });
}

Expr selects(const Stmt &label, const Stmt &switch_statement, Variable &selector) {
  const auto is = [&](const Expr &value) {
    return binary(Op::Equal, use(selector), implicit_cast(value, selector.type));
  };
  if (label.expr)
    return is(*label.expr);
  std::optional<Expr> none;
  for (const Stmt &other : switch_statement.body)
    if (other.kind == StmtKind::Case && other.expr)
      none = none ? both(std::move(*none), opposite(is(*other.expr))) : opposite(is(*other.expr));
  return none.value_or(boolean(true));
}

}  // namespace

Block Predicator::convert_statement(const Stmt &stmt) {
  return convert({&stmt, 1}, declared_in({&stmt, 1}));
}

Block Predicator::convert_body(Statements statements, Statements tail, Variable &active) {
  scopes_.push_back({ScopeKind::Function, &active});
  const bool ends_in_return = statements.back().kind == StmtKind::Return;
  GuardedBlock out;
  for (const Stmt &stmt : statements.first(statements.size() - (ends_in_return ? 1 : 0)))
    add(stmt, out);
  std::optional<Expr> last;
  if (ends_in_return && is_void(function_.result))
    extractor_.add_effects(*statements.back().expr, &active, out);
  else if (ends_in_return)
    last = extractor_.rest_of(*statements.back().expr, &active, out);

  std::optional<Expr> stored;
  if (!is_void(function_.result))
    stored = result_ != nullptr ? use(*result_) : zero(function_.result);
  const bool tail_is_harmless = result_ == nullptr && tail.size() == 1 &&
                                tail[0].kind == StmtKind::Return && tail[0].expr &&
                                is_harmless(*tail[0].expr);
  if (last && result_ != nullptr)
    out.add(statement(StmtKind::Return, conditional(use(active), std::move(*last), *stored)));
  else if (last)
    out.add(statement(StmtKind::Return, masked(&active, std::move(*last))));
  else if (tail.empty() && stored)
    out.add(statement(StmtKind::Return, stored));
  else if (!tail.empty() && !tail_is_harmless)
    out.add(branch(logical_not(use(active)), list(statement(StmtKind::Return, stored))));

  VariableSet needed;
  for (const Stmt &stmt : tail)
    add_mentions(stmt, needed);
  Block body = std::move(out).finish(std::move(needed));
  if (result_ != nullptr)
    body.insert(body.begin(), declare(*result_, zero(result_->type)));
  scopes_.pop_back();
  return body;
}

Variable *Predicator::innermost_flag() const {
  for (const Scope &scope : std::views::reverse(scopes_))
    if (scope.flag != nullptr)
      return scope.flag;
  return nullptr;
}

Variable *Predicator::flag_for(const Stmt &stmt) const {
  return facts_.partial.contains(&stmt) ? innermost_flag() : nullptr;
}

/// The outermost comes first. Empty if the jump stays a jump.
std::span<const Predicator::Scope> Predicator::scopes_left_by(const Stmt &jump) const {
  for (size_t i = scopes_.size(); i-- > 0;) {
    const ScopeKind kind = scopes_[i].kind;
    const bool is_target = jump.kind == StmtKind::Return ? kind == ScopeKind::Function
                           : jump.kind == StmtKind::Continue
                               ? kind == ScopeKind::Round
                               : kind == ScopeKind::Loop || kind == ScopeKind::Switch;
    if (is_target && scopes_[i].flag != nullptr && facts_.divergent.contains(&jump))
      return std::span(scopes_).subspan(i);
    if (is_target)
      break;
  }
  return {};
}

std::vector<const Stmt *> Predicator::flagged_jumps(const Stmt &stmt) const {
  std::vector<const Stmt *> jumps = jumps_out_of(stmt);
  std::erase_if(jumps, [&](const Stmt *jump) { return scopes_left_by(*jump).empty(); });
  return jumps;
}

Variable &Predicator::declare_flag(const char *name, Expr value, GuardedBlock &out) {
  Variable &flag = new_flag(module_, name);
  out.add(declare(flag, std::move(value)));
  return flag;
}

Block Predicator::convert(Statements statements, VariableSet needed) {
  GuardedBlock out;
  for (const Stmt &stmt : statements)
    add(stmt, out);
  return std::move(out).finish(std::move(needed));
}

Block Predicator::convert_in(Scope scope, Statements statements) {
  scopes_.push_back(scope);
  Block result = convert(statements);
  scopes_.pop_back();
  return result;
}

void Predicator::add(const Stmt &stmt, GuardedBlock &out) {
  if (!meetings_.in(stmt))
    return add_plain(stmt, out);
  out.lead_with(stmt.comments);
  if (stmt.kind == StmtKind::Evaluate)
    add_effects(*stmt.expr, flag_for(stmt), out);
  else if (stmt.kind == StmtKind::Declare)
    extractor_.add_declaration(stmt, flag_for(stmt), out);
  else if (stmt.kind == StmtKind::Return)
    add_return(stmt, out);
  else if (is_loop(stmt) && facts_.divergent.contains(&stmt))
    add_divergent_loop(stmt, out);
  else if (is_loop(stmt))
    add_loop(stmt, out);
  else if (!facts_.divergent.contains(&stmt))
    add_nested(stmt, out);
  else if (stmt.kind == StmtKind::If)
    add_branches(stmt, out);
  else
    add_switch(stmt, out);
}

void Predicator::add_plain(const Stmt &stmt, GuardedBlock &out) {
  Variable *flag = flag_for(stmt);
  const auto is_skipped = [&](const Expr *part) { return facts_.skipped.contains(part); };
  if (flag != nullptr && stmt.kind == StmtKind::Evaluate &&
      !std::ranges::all_of(comma_parts(*stmt.expr), is_skipped)) {
    out.lead_with(stmt.comments);
    return add_effects(*stmt.expr, flag, out);
  }
  for (Stmt &part : with_flags_for_jumps(stmt))
    out.add(std::move(part), flag);
  if (!flagged_jumps(stmt).empty())
    out.end_group();
}

Block Predicator::with_flags_for_jumps(const Stmt &stmt) {
  const std::vector<const Stmt *> jumps = flagged_jumps(stmt);
  if (jumps.empty())
    return {stmt};
  const auto replace = [&](const Stmt &jump) { return leave(jump, jump.expr); };
  return replace_exits({&stmt, 1}, jumps, *innermost_flag(), replace);
}

void Predicator::add_effects(const Expr &expr, Variable *flag, GuardedBlock &out) {
  for (const Expr *part : comma_parts(expr))
    extractor_.add_effects(*part, facts_.skipped.contains(part) ? flag : nullptr, out);
}

void Predicator::add_return(const Stmt &stmt, GuardedBlock &out) {
  Expr value = extractor_.rest_of(*stmt.expr, flag_for(stmt), out);
  if (scopes_left_by(stmt).empty())
    return out.add(statement(StmtKind::Return, std::move(value)));
  for (Stmt &part : leave(stmt, std::move(value)))
    out.add(std::move(part), flag_for(stmt));
  out.end_group();
}

Block Predicator::leave(const Stmt &jump, std::optional<Expr> value) {
  Block result;
  if (value && !is_void(value->type)) {
    if (result_ == nullptr)
      result_ = &new_local(module_, "result", function_.result);
    value = assign(use(*result_), std::move(*value));
  }
  if (value)
    result.push_back(evaluate(std::move(*value)));
  Expr cleared = boolean(false);
  for (const Scope &scope : scopes_left_by(jump))
    if (scope.flag != nullptr)
      cleared = assign(use(*scope.flag), std::move(cleared));
  result.push_back(evaluate(std::move(cleared)));
  return result;
}

/// A block, or a branch or switch that all threads take alike.
void Predicator::add_nested(const Stmt &stmt, GuardedBlock &out) {
  Stmt nested{.kind = stmt.kind, .location = stmt.location};
  if (stmt.expr)
    nested.expr = extractor_.rest_of(*stmt.expr, nullptr, out);
  scopes_.push_back(
      {stmt.kind == StmtKind::Switch ? ScopeKind::Switch : ScopeKind::Branch, nullptr});
  nested.body = convert(stmt.body);
  nested.otherwise = convert(stmt.otherwise);
  scopes_.pop_back();
  out.add(std::move(nested));
}

void Predicator::add_branches(const Stmt &stmt, GuardedBlock &out) {
  Variable *outer = flag_for(stmt);
  Expr condition = extractor_.rest_of(*stmt.expr, outer, out);
  if (!meetings_.in(stmt.body) && !meetings_.in(stmt.otherwise)) {
    Stmt plain = with_flags_for_jumps(stmt).front();
    plain.expr = std::move(condition);
    plain.comments = {};
    out.add(std::move(plain), outer);
    return out.end_group();
  }
  Variable &taken = declare_flag("taken", under(outer, std::move(condition)), out);
  Block otherwise;
  if (!stmt.otherwise.empty()) {
    Variable &not_taken = declare_flag("not_taken", under(outer, logical_not(use(taken))), out);
    otherwise = convert_in({ScopeKind::Branch, &not_taken}, stmt.otherwise);
  }
  out.add_all(interleave(convert_in({ScopeKind::Branch, &taken}, stmt.body), std::move(otherwise)));
}

void Predicator::add_switch(const Stmt &stmt, GuardedBlock &out) {
  Variable *outer = flag_for(stmt);
  Variable &selector = new_local(module_, "selector", stmt.expr->type);
  out.add(declare(selector, masked(outer, extractor_.rest_of(*stmt.expr, outer, out))));
  Variable &in_case = declare_flag("in_case", boolean(false), out);
  scopes_.push_back({ScopeKind::Switch, &in_case});
  for (const Stmt &inner : stmt.body) {
    if (inner.kind != StmtKind::Case) {
      add(inner, out);
      continue;
    }
    out.lead_with(inner.comments);
    out.add(branch(under(outer, selects(inner, stmt, selector)),
                   list(evaluate(assign(use(in_case), boolean(true))))));
  }
  scopes_.pop_back();
}

/// A loop that the threads in it leave together.
void Predicator::add_loop(const Stmt &stmt, GuardedBlock &out) {
  Stmt loop{.kind = stmt.kind, .expr = stmt.expr, .unroll = stmt.unroll, .location = stmt.location};
  if (Variable *outer = flag_for(stmt); outer != nullptr && !has_plain_bounds(stmt, function_)) {
    const bool whole_block = std::ranges::any_of(
        function_.body, [&](const Stmt &part) { return meetings_.reach(part) == Reach::Block; });
    Variable &wanted = declare_flag("wanted", anyone(use(*outer), whole_block), out);
    loop.expr = under(&wanted, stmt.expr.value_or(boolean(true)));
  }
  // Parts of the head that need a guard move out of the head.
  loop.init = convert(stmt.init, declared_in(stmt.init));
  if (!std::ranges::equal(loop.init, stmt.init, {}, &Stmt::kind, &Stmt::kind))
    out.add_all(std::exchange(loop.init, {}));
  GuardedBlock body;
  add_round(stmt, nullptr, body);
  if (stmt.step && std::ranges::any_of(comma_parts(*stmt.step), [&](const Expr *part) {
        return facts_.skipped.contains(part);
      }))
    add_effects(*stmt.step, innermost_flag(), body);
  else
    loop.step = stmt.step;
  loop.body = std::move(body).finish();
  out.add(std::move(loop));
  if (target_.barrier_after_loops && flag_for(stmt) != nullptr)
    out.add(evaluate(meetings_.reach(stmt) == Reach::Block
                         ? block_barrier()
                         : builtin(Builtin::Regroup, scalar_type(TypeKind::Void), {})));
}

void Predicator::add_divergent_loop(const Stmt &stmt, GuardedBlock &out) {
  out.add_all(convert(stmt.init, declared_in(stmt.init)));
  const Expr condition = stmt.expr.value_or(boolean(true));
  const bool tests_first = stmt.kind != StmtKind::DoWhile;
  // Such a test is not written twice, so the last round is idle.
  const bool tests_in_round = tests_first && meetings_.in(condition);
  Variable &looping = declare_flag(
      "looping", under(flag_for(stmt), tests_first && !tests_in_round ? condition : boolean(true)),
      out);
  GuardedBlock body;
  const auto add_test = [&] {
    Expr stays = under(&looping, extractor_.rest_of(condition, &looping, body));
    if (stays.kind != ExprKind::Variable)
      body.add(evaluate(assign(use(looping), std::move(stays))));
  };
  if (tests_in_round)
    add_test();
  add_round(stmt, &looping, body);
  if (stmt.step)
    add_effects(*stmt.step, &looping, body);
  if (!tests_in_round)
    add_test();
  Block round = std::move(body).finish();
  // Warps may leave one by one only if nothing in the loop waits for the block, `wanted` included.
  const bool whole_block =
      meetings_.reach(stmt) == Reach::Block ||
      any_expr(round, [](const Expr &expr) { return expr.effect == Effect::Barrier; });
  // Testing last costs an idle round if no thread enters, and ends each round with a barrier.
  Stmt loop = statement(StmtKind::DoWhile, anyone(use(looping), whole_block), std::move(round));
  loop.location = stmt.location;
  out.add(std::move(loop));
}

void Predicator::add_round(const Stmt &loop, Variable *looping, GuardedBlock &out) {
  scopes_.push_back({ScopeKind::Loop, looping});
  Variable *in_round = nullptr;
  if (std::ranges::any_of(jumps_out_of(loop.body), [&](const Stmt *jump) {
        return jump->kind == StmtKind::Continue && facts_.divergent.contains(jump);
      }))
    in_round = &declare_flag("in_round", under(innermost_flag(), boolean(true)), out);
  scopes_.push_back({ScopeKind::Round, in_round});
  for (const Stmt &inner : loop.body)
    add(inner, out);
  scopes_.resize(scopes_.size() - 2);
}

}  // namespace cutocl::passes::warp
