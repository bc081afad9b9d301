// `site` numbers the place where the next round goes on, and is 0 while a function runs.
// `return_site` is the one to which the running function returns; the first has `kFinished`.
#include "passes/common/recursion/machine.h"

#include "analysis/syntax.h"
#include "ir/build.h"
#include "passes/common/recursion/calls.h"
#include "passes/common/recursion/constant_parameters.h"
#include "passes/common/recursion/frames.h"
#include "passes/homes.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace cutocl::passes::recursion {
namespace {

using namespace ir;

constexpr std::int64_t kFinished = -1;

/// The entry first. Their calls lead to each other.
Cycle copy_cycle(Module &module, const Function &entry, const Cycle &cycle) {
  llvm::DenseMap<const Function *, Function *> copy_of;
  Cycle copies;
  for (const Function *function : cycle)
    copies.insert(function == &entry ? copies.begin() : copies.end(),
                  copy_of[function] = &clone_apart(module, *function));
  for (Function *copy : copies)
    for_each_expr(copy->body, [&](Expr &expr) {
      if (Function *callee = copy_of.lookup(expr.function))
        expr.function = callee;
    });
  return copies;
}

class MachineBuilder {
public:
  MachineBuilder(Module &module, Cycle cycle)
      : module_(module), cycle_(std::move(cycle)),
        site_(new_local(module, "site", scalar_type(TypeKind::Int))),
        return_site_(new_local(module, "return_site", site_.type)),
        returned_(unique_label(module, "returned")), next_(unique_label(module, "next_call")) {}

  Function build(analysis::Escapes &escapes) {
    const std::vector<Variable *> parameters = cycle_.front()->parameters;
    share_constant_parameters(cycle_);
    std::vector<Frame> frames;
    for (const Function *function : cycle_)
      frames.push_back(frame_of(*function, cycle_, return_site_, escapes.in(*function, cycle_)));
    for (const Stack &stack : stacks_ = make_stacks(module_, cycle_, frames))
      append(variables_,
             list(declare(*stack.frames), declare(*stack.depth, zero(stack.depth->type))));
    append(variables_, list(declare(site_, number(0)), declare(return_site_, number(kFinished))));
    for (const Function *function : llvm::drop_begin(cycle_))
      starts_[function] = new_site(function->name);

    Block round;
    for (const auto &[function, frame] : llvm::zip_equal(cycle_, frames))
      append(round, code_of(*function, frame));
    if (round.back().text == returned_)
      round.pop_back();
    const Routes routes = open_loops(round);
    round.insert(round.begin(), dispatch(routes));
    append(round,
           list(label(returned_), evaluate(assign(use(site_), use(return_site_))), label(next_)));
    Block loop = loop_of(std::move(round), frames);

    Function machine = *cycle_.front();
    machine.parameters = parameters;
    machine.has_stack = true;
    machine.body = std::move(variables_);
    append(machine.body, std::move(loop));
    llvm::append_range(machine.comments.leading, explanation());
    return machine;
  }

private:
  /// The label to jump to for each value of `site`.
  using Routes = std::vector<std::pair<std::int64_t, std::string>>;

  [[nodiscard]] Expr number(std::int64_t value) const { return integer(value, site_.type); }
  Stmt set_site(std::int64_t value) { return evaluate(assign(use(site_), number(value))); }

  [[nodiscard]] std::vector<std::string> explanation() const {
    std::vector<std::string> others;
    for (const Function *function : llvm::drop_begin(cycle_))
      others.push_back(function->name);
    return {"// In CUDA this calls itself" +
                (others.empty() ? "" : ", through " + llvm::join(others, ", ")) + ".",
            "// Here each call and each return is a round of a loop, and a stack keeps the "
            "callers' values."};
  }

  /// It has one exit, since Mesa miscompiles some nested loops that have several.
  Block loop_of(Block round, const std::vector<Frame> &frames) {
    Block code = list(statement(
        StmtKind::DoWhile, binary(Op::NotEqual, use(site_), number(kFinished)), std::move(round)));
    for (const Stack &stack : stacks_) {
      std::vector<std::string> users;
      for (const auto &[function, frame] : llvm::zip_equal(cycle_, frames))
        if (frame.stack == &stack)
          users.push_back(function->source_name);
      const Expr has_room = binary(Op::Less, use(*stack.depth), stack.capacity);
      code.front().expr = both(std::move(*code.front().expr), has_room);
      code.push_back(
          branch(opposite(has_room),
                 list(evaluate(ir::call(*module_.stack_overflow,
                                        list(decay(string(llvm::join(users, "' and '")))))))));
    }
    if (const TypeRef &type = cycle_.front()->result; !is_void(type))
      code.push_back(statement(StmtKind::Return, use(result_for(type))));
    return code;
  }

  std::int64_t new_site(const std::string &name) {
    sites_.push_back(unique_label(module_, name));
    return std::ssize(sites_);
  }

  Block arrive(std::int64_t site) { return list(label(sites_[site - 1]), set_site(0)); }

  /// Functions with the same type share one, so that a tail call passes its result on.
  Variable &result_for(const TypeRef &type) {
    for (Variable *result : results_)
      if (same_type(result->type, type))
        return *result;
    variables_.push_back(declare(new_local(module_, "result", type)));
    return *results_.emplace_back(variables_.back().variable);
  }

  Block code_of(Function &function, const Frame &frame) {
    replace_statements(function.body, [&](Stmt &stmt) -> std::optional<Block> {
      if (frame.live.contains(&stmt))
        return call(stmt, frame);
      if (stmt.kind == StmtKind::Return)
        return leave(stmt);
      return std::nullopt;
    });
    Homes residents;
    for (const Variable *variable : frame.resident)
      residents[variable] = frame.homes.lookup(variable);
    relocate(function.body, residents);
    if (&function == cycle_.front())
      return std::move(function.body);
    for (Variable *parameter : function.parameters) {
      make_assignable(*parameter);
      variables_.push_back(declare(*parameter));
    }
    Block code = arrive(starts_[&function]);
    code.front().comments = function.comments;
    code.front().comments.blank_line_before = true;
    append(code, std::move(function.body));
    return code;
  }

  Block start(Expr &call) {
    Block steps = pass_arguments(module_, call.function->parameters, std::move(call.operands));
    if (const std::int64_t site = starts_.lookup(call.function))
      steps.push_back(set_site(site));
    return steps;
  }

  Block leave(Stmt &stmt) {
    Block steps;
    const bool is_tail_call = call_in(stmt, cycle_) != nullptr;
    if (is_tail_call)
      steps = start(*stmt.expr);
    else if (stmt.expr)
      steps = list(evaluate(assign(use(result_for(stmt.expr->type)), *stmt.expr)));
    steps.push_back(jump_to(is_tail_call ? next_ : returned_));
    return steps;
  }

  Block call(Stmt &stmt, const Frame &frame) {
    const std::int64_t site = new_site("after_" + stmt.expr->function->name);
    const Expr depth = use(*frame.stack->depth);
    Block steps, restores;
    for (Variable *variable : frame.saved)
      if (frame.live.at(&stmt).contains(variable)) {
        make_assignable(*variable);
        steps.push_back(evaluate(assign(frame.homes.lookup(variable), use(*variable))));
        restores.push_back(evaluate(assign(use(*variable), frame.homes.lookup(variable))));
      }
    append(steps, start(*stmt.expr));
    append(steps, list(evaluate(assign(use(return_site_), number(site))),
                       evaluate(unary(Op::PreIncrement, depth)), jump_to(next_)));
    append(steps, arrive(site));
    steps.push_back(evaluate(unary(Op::PreDecrement, depth)));
    append(steps, std::move(restores));
    if (stmt.variable != nullptr)
      steps.push_back(declare(*stmt.variable, use(result_for(stmt.expr->type))));
    return steps;
  }

  Stmt dispatch(const Routes &routes) {
    if (routes.size() == 1)
      return branch(use(site_), list(jump_to(routes[0].second)));
    Block cases;
    for (const auto &[site, target] : routes)
      append(cases, list(statement(StmtKind::Case, number(site)), jump_to(target)));
    return statement(StmtKind::Switch, use(site_), std::move(cases));
  }

  /// Returns the ways to the block's sites. One in a loop leads to the loop's head, whose body then
  /// starts by passing it on.
  Routes open_loops(Block &block) {
    Routes routes;
    Block result;
    for (Stmt &stmt : block) {
      if (const auto site = llvm::find(sites_, stmt.text);
          stmt.kind == StmtKind::Label && site != sites_.end())
        routes.emplace_back(site - sites_.begin() + 1, stmt.text);
      Routes inner = open_loops(stmt.body);
      llvm::append_range(inner, open_loops(stmt.otherwise));
      if (analysis::is_loop(stmt) && !inner.empty()) {
        stmt.body.insert(stmt.body.begin(), dispatch(inner));
        if (stmt.expr && stmt.kind != StmtKind::DoWhile)
          stmt.expr = binary(Op::Or, use(site_), std::move(*stmt.expr));
        stmt.unroll.reset();
        append(result, std::exchange(stmt.init, {}));
        result.push_back(label(unique_label(module_, "loop")));
        for (auto &[site, target] : inner)
          target = result.back().text;
      }
      llvm::append_range(routes, inner);
      result.push_back(std::move(stmt));
    }
    block = std::move(result);
    return routes;
  }

  Module &module_;
  const Cycle cycle_;
  Variable &site_, &return_site_;
  const std::string returned_, next_;
  std::deque<Stack> stacks_;
  std::vector<std::string> sites_;  // their labels, from site 1
  llvm::DenseMap<const Function *, std::int64_t> starts_;
  std::vector<Variable *> results_;
  Block variables_;
};

}  // namespace

Function make_machine(Module &module, const Function &entry, const Cycle &cycle,
                      analysis::Escapes &escapes) {
  return MachineBuilder(module, copy_cycle(module, entry, cycle)).build(escapes);
}

}  // namespace cutocl::passes::recursion
