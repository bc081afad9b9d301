#include "passes/warp/uniformity.h"

#include "passes/warp/aliases.h"
#include "passes/warp/gotos.h"
#include "passes/warp/variation.h"

#include <algorithm>
#include <tuple>

namespace cutocl::passes::warp {

using namespace ir;

namespace {

// PoCL's compile time doubles with each barrier under an `if`, even a uniform one. Beyond this
// many, a kernel's branches all count as divergent, which takes the barriers out of them.
constexpr unsigned kMostConditionalMeetings = 8;

/// How a function is entered. For a followed parameter, `arguments` describes the pointee.
struct Entry {
  const Function *function = nullptr;
  bool is_partial = false;
  bool flattens = false;
  std::vector<Words> arguments;
  std::vector<bool> aliased;  // the pointee may also change in other ways

  bool operator<(const Entry &other) const { return key() < other.key(); }
  [[nodiscard]] std::tuple<const Function *, bool, bool, std::vector<Words>, std::vector<bool>>
  key() const {
    return {function, is_partial, flattens, arguments, aliased};
  }
};

struct Summary {
  bool result_varies = false;
  std::vector<Words> pointees;
};

struct Shared {
  const Meetings &meetings;
  Aliases aliases;
  std::map<Entry, Summary> summaries;
  Uniformity uniformity;
};

/// Goes through one function for one Entry.
class Analysis {
public:
  static const Summary &summarize(const Entry &entry, Shared &shared);

private:
  /// A loop or switch that encloses the current statement.
  struct Target {
    bool is_loop = false;
    unsigned depth = 0;
    bool parted = false;     // threads may leave it at different times
    bool continued = false;  // some threads may be waiting for the next round
    Variation at_start;
    Variation at_break;
    Variation at_continue;
  };

  Analysis(const Entry &entry, Shared &shared, Divergence &facts)
      : entry_(entry), shared_(shared), facts_(facts) {}

  Summary run();
  [[nodiscard]] std::optional<unsigned> absence() const;
  [[nodiscard]] bool is_partial() const { return absence().has_value(); }
  template <class Visit> void branch(bool divergent, const Visit &visit);

  void block(const Block &statements);
  void statement(const Stmt &stmt);
  void declaration(const Stmt &stmt);
  void effects(const Expr &expr);
  [[nodiscard]] bool others_may_run(const Expr &expr) const;
  bool decision(const Stmt &stmt);
  void if_statement(const Stmt &stmt);
  void loop(const Stmt &stmt);
  void switch_statement(const Stmt &stmt);
  void jump(const Stmt &stmt);
  Target &target(bool must_be_loop);

  bool varies(const Expr &expr);
  bool short_circuit(const Expr &expr);
  bool modification(const Expr &expr);
  bool builtin(const Expr &expr);
  bool call(const Expr &expr);
  Place place(const Expr &lvalue);
  Place pointee(const Expr &pointer);
  void write(const Place &target, Words value);

  const Entry &entry_;
  Shared &shared_;
  Divergence &facts_;
  Variation state_;
  Variation at_return_;
  VariableSet always_varying_;
  llvm::DenseSet<const Stmt *> among_gotos_;
  llvm::DenseMap<const Variable *, unsigned> depths_;  // pointees lie at 0, parameters at 1
  std::vector<Target> targets_;
  unsigned depth_ = 1;
  std::optional<unsigned> branch_depth_;  // of the innermost divergent branch
  bool returned_ = false;                 // some threads may have
  bool result_varies_ = false;
  bool everyone_runs_ = false;  // the current expression, even in partial code
};

const Summary &Analysis::summarize(const Entry &entry, Shared &shared) {
  if (const auto known = shared.summaries.find(entry); known != shared.summaries.end())
    return known->second;
  Divergence unused;
  Divergence &facts = shared.meetings.in(*entry.function)
                          ? shared.uniformity[{entry.function, entry.is_partial}]
                          : unused;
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
      among_gotos_.insert(&stmt);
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
  for (const Target &outer : targets_)
    if (outer.parted || outer.continued)
      depth = std::max(depth, outer.depth + (outer.continued ? 1 : 0));
  return depth == 0 ? std::nullopt : std::optional(depth);
}

/// Visits code that may be skipped.
template <class Visit> void Analysis::branch(bool divergent, const Visit &visit) {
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
  case StmtKind::Variant:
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
  const bool flattened =
      entry_.flattens && stmt.expr && !constant_value(*stmt.expr) && shared_.meetings.in(stmt);
  const bool divergent = decision(stmt) || flattened;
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
  targets_.push_back({.is_loop = true, .depth = depth_, .at_start = state_});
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
    Target &own = targets_.back();
    own.parted |= parts;
    changed = own.at_start.merge(state_) || own.parted != had_parted;
    own.at_break.merge(state_);
    state_ = own.at_start;
  }
  if (stmt.kind != StmtKind::DoWhile)
    decision(stmt);
  state_.merge(targets_.back().at_break);
  if (targets_.back().parted)
    facts_.divergent.insert(&stmt);
  targets_.pop_back();
  --depth_;
}

void Analysis::switch_statement(const Stmt &stmt) {
  const bool divergent = decision(stmt) || is_partial();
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
    for (Target &outer : targets_)
      outer.parted |= divergent;
  } else if (stmt.kind == StmtKind::Break) {
    target(false).at_break.merge(state_);
    target(false).parted |= divergent;
  } else {
    target(true).at_continue.merge(state_);
    target(true).continued |= divergent;
  }
}

Analysis::Target &Analysis::target(bool must_be_loop) {
  return *std::find_if(targets_.rbegin(), targets_.rend(),
                       [&](const Target &outer) { return outer.is_loop || !must_be_loop; });
}

bool Analysis::varies(const Expr &expr) {
  if (is_lvalue(expr))
    return state_.read(place(expr)) != 0;
  if (modifies_operand(expr))
    return modification(expr);
  if (is_short_circuit(expr))
    return short_circuit(expr);
  switch (expr.kind) {
  case ExprKind::WorkItem:
    return expr.work_item == WorkItem::ThreadIndex;
  case ExprKind::Call:
    return call(expr);
  case ExprKind::Builtin:
    return builtin(expr);
  case ExprKind::AddressOf:
  case ExprKind::Decay: {
    bool address_varies = false;
    const Expr *part = expr.operands.data();
    for (; is_part(*part); part = part->operands.data())
      address_varies |= part->kind == ExprKind::Index && varies(part->operands[1]);
    for (const Expr &operand : part->operands)
      address_varies |= varies(operand);
    return address_varies;
  }
  default: {
    bool result = false;
    for (const Expr &operand : expr.operands)
      result = varies(operand) || (result && expr.op != Op::Comma);
    return result;
  }
  }
}

bool Analysis::short_circuit(const Expr &expr) {
  bool result = varies(expr.operands[0]);
  const bool divergent = result || shared_.meetings.in_skippable_operand(expr);
  for (size_t i = 1; i < expr.operands.size(); ++i)
    branch(divergent, [&] { result |= varies(expr.operands[i]); });
  return result;
}

bool Analysis::modification(const Expr &expr) {
  bool result = expr.kind == ExprKind::Assign && varies(expr.operands[1]);
  const Place target = place(expr.operands[0]);
  result |= target.varies || (expr.op != Op::None && state_.read(target) != 0);
  write(target, result ? kAllWords : 0);
  return result;
}

bool Analysis::builtin(const Expr &expr) {
  bool result = expr.effect != Effect::Pure && expr.effect != Effect::Load;
  for (const Expr &operand : expr.operands)
    result |=
        varies(operand) || (is_pointer(operand.type) && operand.type->space == Space::Private);
  return result && expr.effect != Effect::Barrier;
}

bool Analysis::call(const Expr &expr) {
  const bool partial = is_partial();
  Entry entry{.function = expr.function, .is_partial = partial, .flattens = entry_.flattens};
  std::vector<Place> pointees(expr.operands.size());
  for (size_t i = 0; i < expr.operands.size(); ++i) {
    const Expr &argument = expr.operands[i];
    if (shared_.aliases.is_followed(*expr.function->parameters[i]))
      pointees[i] = pointee(argument);
    else
      pointees[i].varies = varies(argument);
    pointees[i].varies |= partial && !is_harmless(argument);
  }
  for (Place &own : pointees) {
    const auto shares = [&](const Place &other) { return other.variable == own.variable; };
    own.varies |= own.variable != nullptr && std::ranges::count_if(pointees, shares) > 1;
    entry.arguments.push_back(state_.read(own));
    entry.aliased.push_back(own.varies && is_pointer(expr.operands[entry.aliased.size()].type));
  }
  if (partial && !shared_.meetings.in(*expr.function)) {
    for (const Place &own : pointees)
      write(own, kAllWords);
    return true;
  }
  if (partial)
    facts_.partial_calls.insert(&expr);
  const Summary &summary = summarize(entry, shared_);
  for (size_t i = 0; i < pointees.size(); ++i)
    if (summary.pointees[i] != entry.arguments[i] || pointees[i].varies)
      write(pointees[i], summary.pointees[i]);
  return summary.result_varies;
}

Place Analysis::place(const Expr &lvalue) {
  if (is_part(lvalue)) {
    const Expr &object = lvalue.operands[0];
    Place part = place(object);
    part.varies |= lvalue.type->is_volatile;
    std::optional<std::int64_t> position = lvalue.index;
    if (lvalue.kind == ExprKind::Index) {
      part.varies |= varies(lvalue.operands[1]);
      position = constant_value(lvalue.operands[1]);
    }
    part.is_exact &= position.has_value();
    part.narrow(lvalue.kind == ExprKind::Member ? object.type->record->fields[lvalue.index].offset
                                                : position.value_or(0) * size_of(lvalue.type),
                lvalue.type);
    return part;
  }
  const Space space = space_of(lvalue);
  if (space == Space::Private && lvalue.kind == ExprKind::Variable) {
    Place own = Place::whole(*lvalue.variable, lvalue.type);
    own.varies = shared_.aliases.escapes(*lvalue.variable) ||
                 always_varying_.contains(lvalue.variable) ||
                 shared_.aliases.is_followed(*lvalue.variable);
    return own;
  }
  if (space == Space::Private && lvalue.kind == ExprKind::Deref)
    return pointee(lvalue.operands[0]);
  // Another block may be writing to global memory while the threads of this one read it.
  bool result = space == Space::Private || lvalue.type->is_volatile ||
                (space == Space::Global && shared_.aliases.may_be_written(lvalue));
  for (const Expr &operand : lvalue.operands)
    result |= varies(operand);
  return {.varies = result};
}

Place Analysis::pointee(const Expr &pointer) {
  const Expr &bare = without_casts(pointer);
  Place found{.varies = true};
  if (bare.kind == ExprKind::AddressOf) {
    found = place(bare.operands[0]);
  } else if (bare.kind == ExprKind::Variable && shared_.aliases.is_followed(*bare.variable)) {
    found = Place::whole(*bare.variable, bare.type->element);
    found.varies = always_varying_.contains(bare.variable);
  } else {
    varies(bare);
    return found;
  }
  if (size_of(pointer.type->element) != found.size)
    found.narrow(0, pointer.type->element);
  return found;
}

void Analysis::write(const Place &target, Words value) {
  state_.write(target, is_partial() && !everyone_runs_ ? kAllWords : value);
}

/// For each function, the branches around meetings that it has once its calls are inlined.
llvm::DenseMap<const Function *, unsigned> count_conditional_meetings(const Module &module,
                                                                      const Meetings &meetings) {
  llvm::DenseMap<const Function *, unsigned> counts;
  for (const Function *function : call_order(kernels(module))) {
    unsigned count = 0;
    for_each_stmt(function->body, [&](const Stmt &stmt) {
      if (stmt.kind == StmtKind::If && !constant_value(*stmt.expr) &&
          (meetings.in(stmt.body) || meetings.in(stmt.otherwise)))
        ++count;
    });
    for_each_expr(function->body, [&](const Expr &expr) { count += counts.lookup(expr.function); });
    counts[function] = std::min(count, kMostConditionalMeetings + 1);
  }
  return counts;
}

}  // namespace

Uniformity analyze_uniformity(const Module &module, const Meetings &meetings) {
  Shared shared{.meetings = meetings, .aliases = Aliases(module)};
  const auto conditional_meetings = count_conditional_meetings(module, meetings);
  for (const Function *kernel : kernels(module)) {
    if (!meetings.in(*kernel))
      continue;
    const size_t count = kernel->parameters.size();
    Analysis::summarize({.function = kernel,
                         .flattens = conditional_meetings.lookup(kernel) > kMostConditionalMeetings,
                         .arguments = std::vector<Words>(count),
                         .aliased = std::vector<bool>(count)},
                        shared);
  }
  return std::move(shared.uniformity);
}

}  // namespace cutocl::passes::warp
