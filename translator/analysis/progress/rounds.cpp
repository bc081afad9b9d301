// It knows of a variable only that it is zero, that it is not, or that it equals another.
#include "analysis/progress/rounds.h"

#include "analysis/polling.h"
#include "ir/builtins.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::analysis {

using namespace ir;

namespace {

bool is_default(const Stmt &stmt) { return stmt.kind == StmtKind::Case && !stmt.expr; }

class RoundWalker {
public:
  RoundWalker(const Dependence &flow, const Premises &premises)
      : flow_(flow), premises_(premises) {}

  bool goes_round(const Scope &loop) {
    Paths paths = Values();
    if (!loop.is(StmtKind::DoWhile))
      test(loop, paths);
    run_round(loop, paths);
    test(loop, paths);
    return paths.has_value();
  }

private:
  /// Zero, a value that is not, or the number of one that is unknown.
  using Value = unsigned;
  static constexpr Value kZero = 0, kNonZero = 1;
  using Values = llvm::DenseMap<Dependence::Cell, Value>;
  /// What holds on all paths to a place, if there are any.
  using Paths = std::optional<Values>;

  Value unknown() { return ++last_unknown_; }

  static void join(Paths &paths, Paths more) {
    if (!paths)
      paths = std::move(more);
    else if (more)
      for (auto entry = paths->begin(); entry != paths->end(); ++entry)
        if (!more->contains(entry->first) || more->lookup(entry->first) != entry->second)
          paths->erase(entry);
  }

  /// The variable that is exactly this lvalue.
  [[nodiscard]] std::optional<Dependence::Cell> variable_of(Node lvalue) const {
    const Nodes objects = flow_.objects_of(lvalue);
    if (!objects.empty() && llvm::all_equal(llvm::map_range(objects, Dependence::cell_of)) &&
        objects[0]->kind == ExprKind::Variable &&
        size_of(objects[0]->type) == size_of(lvalue->type))
      return Dependence::cell_of(objects[0]);
    return std::nullopt;
  }

  /// For `*p` that may be one of several variables, a cell that lasts until the next store.
  [[nodiscard]] static std::optional<Dependence::Cell> pointee_of(Node lvalue) {
    if (lvalue->kind != ExprKind::Deref || lvalue[0]->kind != ExprKind::Variable ||
        space_of(*lvalue) != Space::Private)
      return std::nullopt;
    return Dependence::Cell(&lvalue[0]->variable->type, lvalue.scope->body);
  }

  void forget_pointees(Values &values) const {
    for (const Dependence::Cell &pointee : pointees_)
      values.erase(pointee);
  }

  /// Keeps the paths on which the condition holds, and returns the others.
  Paths part(Node condition, Paths &paths) {
    if (condition->op == Op::Not && !assumed(condition))
      return std::exchange(paths, part(condition[0], paths));
    if (condition->op == Op::And) {
      Paths others = part(condition[0], paths);
      join(others, part(condition[1], paths));
      return others;
    }
    if (condition->op == Op::Or) {
      Paths second = part(condition[0], paths);
      Paths others = part(condition[1], second);
      join(paths, std::move(second));
      return others;
    }
    const Value value = evaluate(condition, paths);
    return value == kZero ? std::exchange(paths, {}) : value == kNonZero ? Paths() : paths;
  }

  [[nodiscard]] std::optional<bool> assumed(Node node) const {
    return premises_.truth ? premises_.truth(node) : std::nullopt;
  }

  Value evaluate(Node node, Paths &paths) {
    if (!paths)
      return unknown();
    const Value value = is_short_circuit(*node) ? choose(node, paths) : compute(node, paths);
    const bool fails = node->kind == ExprKind::Call && records_fault(*node->function);
    if (fails || (premises_.ends_path && premises_.ends_path(node)))
      paths.reset();
    const std::optional<bool> truth = assumed(node);
    return !truth ? value : *truth ? kNonZero : kZero;
  }

  Value choose(Node node, Paths &paths) {
    const bool is_logical = node->kind == ExprKind::Binary;
    Paths others = part(is_logical ? node : node[0], paths);
    const Value first = is_logical ? kNonZero : evaluate(node[1], paths);
    const Value second = is_logical ? kZero : evaluate(node[2], others);
    const Value value = !others || first == second ? first : !paths ? second : unknown();
    join(paths, std::move(others));
    return value;
  }

  Value compute(Node node, Paths &paths) {
    std::vector<Value> operands;
    for (size_t i = 0; i < node->operands.size(); ++i)
      operands.push_back(evaluate(node[i], paths));
    if (!paths)
      return unknown();
    if (const Scope *body = flow_.code.callee(node))
      return call(*body, operands, paths);
    if (modifies_operand(*node))
      return store(node[0], node->op == Op::None ? operands[1] : unknown(), *paths);
    if (const std::optional<Dependence::Cell> variable = variable_of(node))
      return paths->try_emplace(*variable, unknown()).first->second;
    if (const auto pointee = pointee_of(node); pointee && paths->contains(*pointee))
      return paths->lookup(*pointee);
    if (traits_of(*node).operation == Operation::CompareExchange && premises_.succeeds &&
        premises_.succeeds(node))
      return operands[1];
    if (const std::optional<std::int64_t> constant = constant_value(*node))
      return *constant != 0 ? kNonZero : kZero;
    if (node->kind == ExprKind::Cast || node->builtin == Builtin::BitCast || node->op == Op::Comma)
      return operands.back();
    if (node->op == Op::Not && operands[0] <= kNonZero)
      return operands[0] == kZero ? kNonZero : kZero;
    if (node->op == Op::Equal || node->op == Op::NotEqual)
      if (const auto [low, high] = std::minmax(operands[0], operands[1]);
          low == high ? low != kNonZero : high == kNonZero)
        return (low == high) == (node->op == Op::Equal) ? kNonZero : kZero;
    return unknown();
  }

  Value store(Node lvalue, Value value, Values &values) {
    forget_pointees(values);
    for (const Node object : flow_.objects_of(lvalue))
      values.erase(Dependence::cell_of(object));
    if (const std::optional<Dependence::Cell> variable = variable_of(lvalue))
      values[*variable] = value;
    else if (const std::optional<Dependence::Cell> pointee = pointee_of(lvalue))
      values[*pointees_.insert(*pointee).first] = value;
    return value;
  }

  Value call(const Scope &body, const std::vector<Value> &arguments, Paths &paths) {
    for (const auto [parameter, value] : llvm::zip_equal(body.function->parameters, arguments))
      (*paths)[{parameter, &body}] = value;
    run_inner(body, false, paths);
    land(body, StmtKind::Return, paths);
    if (!paths)
      return unknown();
    const Value result = paths->try_emplace({body.function, &body}, unknown()).first->second;
    for (auto entry = paths->begin(); entry != paths->end(); ++entry)
      if (entry->first.second == &body)
        paths->erase(entry);
    return result;
  }

  /// Adds the paths that have jumped to the end of the scope in this way.
  void land(const Scope &scope, StmtKind kind, Paths &paths) {
    for (const Scope *jump : scope.jumps)
      if (jump->is(kind))
        join(paths, std::exchange(waiting_[jump], {}));
  }

  Paths test(const Scope &scope, Paths &paths) {
    return scope.condition() != nullptr ? part({scope.condition(), &scope}, paths) : Paths();
  }

  void run_round(const Scope &loop, Paths &paths) {
    run_inner(loop, false, paths);
    land(loop, StmtKind::Continue, paths);
    if (loop.stmt->step)
      evaluate({&*loop.stmt->step, &loop}, paths);
  }

  /// One round stands for all, once what the loop changes is forgotten.
  void run_loop(const Scope &loop, Paths &paths) {
    if (paths)
      for (auto entry = paths->begin(); entry != paths->end(); ++entry)
        if (pointees_.contains(entry->first) || !flow_.steps_to(entry->first, loop).empty())
          paths->erase(entry);
    Paths after = loop.is(StmtKind::DoWhile) ? Paths() : test(loop, paths);
    run_round(loop, paths);
    if (loop.is(StmtKind::DoWhile))
      after = test(loop, paths);
    land(loop, StmtKind::Break, after);
    paths = std::move(after);
  }

  void run_inner(const Scope &scope, bool is_otherwise, Paths &paths) {
    for (const Scope *inner : scope.inner)
      if (inner->is_otherwise == is_otherwise)
        run(*inner, paths);
  }

  void enter_label(const Scope &label, Paths &paths) {
    for (const Scope *jump : label.body->jumps)
      if (jump->is(StmtKind::Goto) && jump->stmt->text == label.stmt->text && waiting_[jump])
        paths = Values();
    if (paths)
      paths->clear();
  }

  void run(const Scope &scope, Paths &paths) {
    const Stmt &stmt = *scope.stmt;
    if (scope.is_loop())
      return run_loop(scope, paths);
    if (stmt.kind == StmtKind::If) {
      Paths others = test(scope, paths);
      run_inner(scope, false, paths);
      run_inner(scope, true, others);
      return join(paths, std::move(others));
    }
    const Value value = stmt.expr ? evaluate({&*stmt.expr, &scope}, paths) : unknown();
    if (stmt.kind == StmtKind::Declare && paths)
      (*paths)[{stmt.variable, scope.body}] = value;
    else if (stmt.kind == StmtKind::Return && paths)
      (*paths)[{scope.function, scope.body}] = value;
    if (is_jump(stmt) || stmt.kind == StmtKind::Goto) {
      waiting_[&scope] = std::exchange(paths, {});
    } else if (stmt.kind == StmtKind::Label) {
      enter_label(scope, paths);
    } else if (stmt.kind == StmtKind::Case && !switches_.empty()) {
      join(paths, switches_.back());
    } else if (stmt.kind == StmtKind::Switch) {
      switches_.push_back(std::exchange(paths, {}));
      run_inner(scope, false, paths);
      land(scope, StmtKind::Break, paths);
      Paths unmatched = switches_.pop_back_val();
      if (llvm::none_of(stmt.body, is_default))
        join(paths, std::move(unmatched));
    } else {
      run_inner(scope, false, paths);
    }
  }

  const Dependence &flow_;
  const Premises &premises_;
  llvm::DenseSet<Dependence::Cell> pointees_;
  Value last_unknown_ = kNonZero;
  llvm::DenseMap<const Scope *, Paths> waiting_;  // at each jump
  llvm::SmallVector<Paths, 1> switches_;          // at the head of each that is open
};

}  // namespace

bool may_go_round(const Dependence &flow, const Scope &loop, const Premises &premises) {
  return RoundWalker(flow, premises).goes_round(loop);
}

}  // namespace cutocl::analysis
