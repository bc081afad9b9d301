#include "analysis/uniformity/uniformity_walk.h"

#include "analysis/goto_spans.h"
#include "analysis/uniformity/flattening.h"

#include <algorithm>

namespace cutocl::analysis {

using namespace ir;

const Summary &Analysis::summarize(const Entry &entry, Shared &shared) {
  if (const auto known = shared.summaries.find(entry); known != shared.summaries.end())
    return known->second;
  Divergence &facts = shared.uniformity[{entry.function, entry.is_partial}];
  Summary summary = Analysis(entry, shared, facts).run();
  return shared.summaries[entry] = std::move(summary);
}

Summary Analysis::run() {
  const Function &function = *entry_.function;
  std::vector<Place> places;
  for (const Variable *parameter : function.parameters) {
    const bool followed = shared_.aliases.is_followed(*parameter);
    if (entry_.aliased[places.size()])
      always_varying_.insert(parameter);
    places.push_back(
        Place::whole(*parameter, followed ? parameter->type->element : parameter->type));
    state_.write(places.back(), entry_.arguments[places.size() - 1]);
    depths_[parameter] = followed ? 0 : 1;
  }
  for (const Statements span : goto_spans(function.body))
    for (const Stmt &stmt : span) {
      if (!among_gotos_.insert(&stmt).second)
        continue;
      const VariableSet changed = changed_in(stmt);
      always_varying_.insert(changed.begin(), changed.end());
    }
  returned_ = entry_.is_partial;
  block(function.body);
  state_.merge(at_return_);
  Summary summary{.result_varies = result_varies_};
  for (const Place &parameter : places)
    summary.pointees.push_back(state_.read(parameter));
  return summary;
}

/// In partial code, the least depth whose variables the absent threads will never see again.
std::optional<unsigned> Analysis::absence() const {
  unsigned depth = std::max(branch_depth_.value_or(0), returned_ ? 1U : 0U);
  for (const Breakable &outer : targets_)
    if (outer.parted || outer.continued)
      depth = std::max(depth, outer.depth + (outer.continued ? 1 : 0));
  return depth == 0 ? std::nullopt : std::optional(depth);
}

/// Visits code that may be skipped.
void Analysis::branch(bool divergent, llvm::function_ref<void()> visit) {
  const Variation before = state_;
  const std::optional<unsigned> outer = branch_depth_;
  ++depth_;
  if (divergent)
    branch_depth_ = depth_;
  visit();
  --depth_;
  branch_depth_ = outer;
  state_.merge(before);
}

void Analysis::block(const Block &statements) {
  for (const Stmt &stmt : statements) {
    const bool partial = is_partial();
    if (partial)
      facts_.partial.insert(&stmt);
    // Absent threads skip a compound statement whole, unless they have to meet in it.
    const bool is_compound = !stmt.body.empty() || !stmt.otherwise.empty() || is_loop(stmt);
    if (among_gotos_.contains(&stmt) || (partial && is_compound && !shared_.meetings.in(stmt)))
      branch(true, [&] { statement(stmt); });
    else
      statement(stmt);
  }
}

void Analysis::statement(const Stmt &stmt) {
  switch (stmt.kind) {
  case StmtKind::Evaluate:
    return effects(*stmt.expr);
  case StmtKind::Declare:
    return declaration(stmt);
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
  case StmtKind::Case:
    state_.merge(target(false).at_start);
    return;
  case StmtKind::Break:
  case StmtKind::Continue:
  case StmtKind::Return:
    return jump(stmt);
  case StmtKind::Asm:
    for (const AsmOperand &operand : stmt.asm_operands)
      if (operand.constraint.starts_with("=") || operand.constraint.starts_with("+"))
        write(place(operand.value), kAllWords);
    return;
  default:
    return;
  }
}

void Analysis::declaration(const Stmt &stmt) {
  depths_[stmt.variable] = depth_;
  bool value_varies = false;
  if (stmt.expr) {
    value_varies = varies(*stmt.expr) || (is_partial() && !is_harmless(*stmt.expr));
    if (is_partial() && value_varies)
      facts_.skipped.insert(&*stmt.expr);
  }
  const Place declared = Place::whole(*stmt.variable, stmt.variable->type);
  state_.write(declared, value_varies || among_gotos_.contains(&stmt) ? kAllWords : 0);
}

void Analysis::effects(const Expr &expr) {
  for (const Expr *part : comma_parts(expr)) {
    everyone_runs_ = is_partial() && others_may_run(*part);
    const bool runs_for_all = !varies(*part) && everyone_runs_;
    everyone_runs_ = false;
    if (is_partial() && !runs_for_all)
      facts_.skipped.insert(part);
  }
}

bool Analysis::others_may_run(const Expr &expr) const {
  if (!modifies_operand(expr) || expr.operands[0].kind != ExprKind::Variable ||
      depths_.lookup(expr.operands[0].variable) < absence())
    return false;
  Expr value = expr;
  value.kind = ExprKind::Binary;
  return is_harmless(value);
}

/// Whether threads may disagree about the statement's condition.
bool Analysis::decision(const Stmt &stmt) {
  bool result = stmt.expr && (varies(*stmt.expr) || (is_partial() && !is_harmless(*stmt.expr)));
  for_each_root(stmt,
                [&](const Expr &root) { result |= shared_.meetings.in_skippable_operand(root); });
  return result;
}

void Analysis::if_statement(const Stmt &stmt) {
  const bool divergent = decision(stmt) || must_flatten(stmt, *entry_.function, entry_.flattens,
                                                        shared_.meetings, shared_.target);
  if (divergent)
    facts_.divergent.insert(&stmt);
  Variation other = state_;
  branch(divergent, [&] { block(stmt.body); });
  std::swap(state_, other);
  branch(divergent, [&] { block(stmt.otherwise); });
  state_.merge(other);
}

void Analysis::loop(const Stmt &stmt) {
  ++depth_;
  block(stmt.init);
  // Starting from what the last visit found keeps nested loops from multiplying their rounds.
  const Settled earlier = std::move(settled_[&stmt]);
  state_.merge(earlier.at_start);
  targets_.push_back(
      {.is_loop = true, .depth = depth_, .parted = earlier.parted, .at_start = state_});
  for (bool changed = true; changed;) {
    const bool had_parted = targets_.back().parted;
    const bool tests_first = stmt.kind != StmtKind::DoWhile;
    bool parts = tests_first && decision(stmt);
    targets_.back().parted |= parts;
    ++depth_;
    block(stmt.body);
    --depth_;
    targets_.back().continued = false;
    state_.merge(targets_.back().at_continue);
    if (stmt.step)
      effects(*stmt.step);
    parts = !tests_first && decision(stmt);
    Breakable &own = targets_.back();
    own.parted |= parts || (shared_.target.flatten_outer_loops &&
                            must_test_last(stmt, facts_, shared_.meetings));
    changed = own.at_start.merge(state_) || own.parted != had_parted;
    own.at_break.merge(state_);
    state_ = own.at_start;
  }
  if (stmt.kind != StmtKind::DoWhile)
    decision(stmt);
  state_.merge(targets_.back().at_break);
  settled_[&stmt] = {targets_.back().parted, std::move(targets_.back().at_start)};
  if (targets_.back().parted)
    facts_.divergent.insert(&stmt);
  targets_.pop_back();
  --depth_;
}

void Analysis::switch_statement(const Stmt &stmt) {
  const bool divergent =
      decision(stmt) || is_partial() || settled_[&stmt].parted ||
      must_flatten(stmt, *entry_.function, entry_.flattens, shared_.meetings, shared_.target);
  targets_.push_back({.depth = ++depth_, .parted = divergent, .at_start = state_});
  for (bool again = true; again;) {
    const bool had_parted = targets_.back().parted;
    block(stmt.body);
    targets_.back().parted |= is_partial();
    again = targets_.back().parted != had_parted;
    targets_.back().at_break.merge(state_);
    state_ = targets_.back().at_start;
  }
  state_.merge(targets_.back().at_break);
  settled_[&stmt].parted = targets_.back().parted;
  if (targets_.back().parted)
    facts_.divergent.insert(&stmt);
  targets_.pop_back();
  --depth_;
}

void Analysis::jump(const Stmt &stmt) {
  const bool divergent = is_partial();
  if (divergent)
    facts_.divergent.insert(&stmt);
  if (stmt.kind == StmtKind::Return) {
    result_varies_ |= (stmt.expr && varies(*stmt.expr)) || divergent;
    at_return_.merge(state_);
    returned_ |= divergent;
    for (Breakable &outer : targets_)
      outer.parted |= divergent;
  } else if (stmt.kind == StmtKind::Break) {
    target(false).at_break.merge(state_);
    target(false).parted |= divergent;
  } else {
    target(true).at_continue.merge(state_);
    target(true).continued |= divergent;
  }
}

Analysis::Breakable &Analysis::target(bool must_be_loop) {
  return *std::find_if(targets_.rbegin(), targets_.rend(),
                       [&](const Breakable &outer) { return outer.is_loop || !must_be_loop; });
}

}  // namespace cutocl::analysis
