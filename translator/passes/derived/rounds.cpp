#include "passes/derived/rounds.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "passes/derived/draft.h"
#include "passes/derived/flatten.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes::derived {

using namespace ir;

namespace {

constexpr size_t kLargestBody = 400;  // in nodes; it stands twice
/// A compiler unrolls a loop of up to so many rounds, which serves as well.
constexpr std::int64_t kMostUnrolledRounds = 32;
/// With a step below this, a thread stays within a line of the cache.
constexpr std::int64_t kLeastStride = 16;

/// The parts of `for (counter = start; condition; counter += stride)`.
struct Counting {
  Variable *counter;
  const Expr *start;
  const Expr *stride;  // null for ++ and --

  [[nodiscard]] bool creeps() const {
    const auto amount = stride != nullptr ? constant_value(*stride) : 1;
    return amount && std::abs(*amount) < kLeastStride;
  }
};

bool uses_variable(const Expr &tree, const Variable *variable) {
  return any_expr(tree, [&](const Expr &expr) { return expr.variable == variable; });
}

/// Whether the order of the threads in it cannot show, but for that of atomics.
bool is_quiet(const Block &code) {
  return !any_expr(code, [](const Expr &expr) {
    if (expr.kind == ExprKind::Call)
      return !is_quiet(expr.function->body);
    return expr.type->is_volatile ||
           (expr.effect >= Effect::Memory && traits_of(expr).family != Family::Atomic);
  });
}

bool has_simple_body(const Stmt &loop) {
  size_t nodes = 0;
  bool is_simple = analysis::jumps_out_of(loop.body).empty();
  for_each_stmt(loop.body, [&](const Stmt &stmt) {
    is_simple &= stmt.kind != StmtKind::Goto && stmt.kind != StmtKind::Label;
  });
  for_each_expr(loop.body, [&](const Expr &) { ++nodes; });
  return is_simple && nodes <= kLargestBody && is_quiet(loop.body);
}

bool is_soon_unrolled(const Stmt &loop, const Counting &counting) {
  if (loop.expr->kind != ExprKind::Binary)
    return false;
  const auto start = constant_value(*counting.start), end = constant_value(loop.expr->operands[1]);
  return start && end && (loop.unroll == 0 || std::abs(*end - *start) <= kMostUnrolledRounds);
}

std::optional<Counting> counting_of(const Stmt &loop) {
  if (loop.kind != StmtKind::For || loop.init.size() != 1 || !loop.init[0].expr || !loop.expr ||
      !loop.step || !modifies_operand(*loop.step) || has_side_effects(*loop.expr))
    return std::nullopt;
  const Stmt &init = loop.init[0];
  const Expr &step = *loop.step;
  Counting counting = {step.operands[0].variable, &*init.expr,
                       step.kind == ExprKind::Assign ? &step.operands[1] : nullptr};
  if (counting.counter == nullptr || !is_integer(counting.counter->type) ||
      size_of(counting.counter->type) < 4 || counting.counter->type->is_volatile)
    return std::nullopt;
  if (init.expr->kind == ExprKind::Assign && init.expr->op == Op::None &&
      init.kind == StmtKind::Evaluate && init.expr->operands[0].variable == counting.counter)
    counting.start = &init.expr->operands[1];
  else if (init.variable != counting.counter)
    return std::nullopt;
  if (counting.stride != nullptr &&
      ((step.op != Op::Add && step.op != Op::Subtract) || !is_integer(counting.stride->type) ||
       uses_variable(*counting.stride, counting.counter)))
    return std::nullopt;
  if (changed_in(loop.body).contains(counting.counter) || !has_simple_body(loop) ||
      is_soon_unrolled(loop, counting))
    return std::nullopt;
  return counting;
}

/// The threads for which something equals something else are seldom all.
bool hides_counting_loop(const Stmt &stmt) {
  const bool is_open =
      stmt.kind == StmtKind::Block || (stmt.kind == StmtKind::If && stmt.expr->op != Op::Equal);
  return is_open &&
         llvm::any_of(llvm::concat<const Stmt>(stmt.body, stmt.otherwise), [](const Stmt &inner) {
           return counting_of(inner) || hides_counting_loop(inner);
         });
}

void expose(Block block, Block &out, unsigned &labels) {
  for (Stmt &stmt : block) {
    if (!hides_counting_loop(stmt)) {
      out.push_back(std::move(stmt));
    } else if (stmt.kind == StmtKind::Block) {
      expose(std::move(stmt.body), out, labels);
    } else {
      const std::string number = std::to_string(++labels);
      out.push_back(
          branch(opposite(truth(std::move(*stmt.expr))), list(jump_to("else." + number))));
      expose(std::move(stmt.body), out, labels);
      append(out, list(jump_to("fi." + number), label("else." + number)));
      expose(std::move(stmt.otherwise), out, labels);
      out.push_back(label("fi." + number));
    }
  }
}

bool has_term(const Expr &sum, const Variable *counter) {
  const Expr &plain = analysis::without_casts(sum);
  if (plain.kind != ExprKind::Binary || (plain.op != Op::Add && plain.op != Op::Subtract))
    return plain.variable == counter;
  return has_term(plain.operands[0], counter) || has_term(plain.operands[1], counter);
}

/// Whether each thread goes along a piece of global memory of its own, which suits a CPU as it is.
bool walks_own_memory(const Stmt &loop, const Counting &counting, const Common &common) {
  return !common.includes(*counting.start) || any_expr(loop.body, [&](const Expr &access) {
    return access.kind == ExprKind::Index && analysis::space_of(access) == Space::Global &&
           has_term(access.operands[1], counting.counter) &&
           !(common.includes(access.operands[0]) && common.includes(access.operands[1]));
  });
}

bool gains(const Stmt &loop, const Counting &counting, const Common &common) {
  if (counting.stride != nullptr && !common.includes(*counting.stride))
    return false;
  if (!counting.creeps())
    return true;
  bool has_loops = false;
  for_each_stmt(loop.body, [&](const Stmt &stmt) { has_loops |= analysis::is_loop(stmt); });
  return !has_loops && is_independent(loop.body) && !walks_own_memory(loop, counting, common);
}

Expr with_counter(Expr tree, const Variable *counter, const Expr &value) {
  for_each_expr(tree, [&](Expr &expr) {
    if (expr.variable == counter)
      expr = value;
  });
  return tree;
}

}  // namespace

Block expose_loops(Block flat) {
  Block result;
  unsigned labels = 0;
  expose(std::move(flat), result, labels);
  return result;
}

std::optional<Rounds> in_rounds(Module &module, const Stmt &loop, const Common &common,
                                const VariableSet &addressed, Variable &ready,
                                const std::string &name) {
  const std::optional<Counting> counting = counting_of(loop);
  if (!counting || addressed.contains(counting->counter) || !gains(loop, *counting, common))
    return std::nullopt;
  Rounds rounds;
  Variable *counter = counting->counter;
  const TypeRef type = unqualified(counter->type);
  Expr start = *counting->start;
  start.is_implicit = false;
  start = cast(std::move(start), type);
  if (!common.is_formula(start)) {
    Variable &first = new_local(module, "first", type);
    rounds.lead.push_back(declare(first, std::exchange(start, use(first))));
  }
  // The counter is the start and a common distance, so that neighbours are seen to be neighbours.
  Variable &gone = new_local(module, "gone", type), &next = new_local(module, "next", type);
  const auto count_if_ready = [&](const Expr &value) {
    return evaluate(assign(
        use(ready), cast(truth(with_counter(*loop.expr, counter, value)), ready.type), Op::Add));
  };
  const Stmt clear = evaluate(assign(use(ready), zero(ready.type)));
  rounds.lead.push_back(count_if_ready(start));

  const Expr all_are_ready = both(verbatim("CUTOCL_HAS_ROUNDS", scalar_type(TypeKind::Bool)),
                                  binary(Op::Equal, use(ready), build_constant("CUTOCL_SHARE")));
  rounds.before = list(declare(gone, zero(type)), declare(next, zero(type)), label(name),
                       branch(opposite(all_are_ready), list(jump_to(name + ".over"))), clear,
                       evaluate(with_counter(*loop.step, counter, use(next))));

  rounds.rest = loop;
  Stmt &init = rounds.rest.init[0];
  (init.kind == StmtKind::Declare ? *init.expr : init.expr->operands[1]) =
      binary(Op::Add, start, use(gone));
  Block work = list(init);
  append(work, loop.body);
  rounds.round = list(statement(StmtKind::Block, {}, std::move(work)),
                      count_if_ready(binary(Op::Add, start, use(next))));
  rounds.after =
      list(evaluate(assign(use(gone), use(next))), jump_to(name), label(name + ".over"), clear);
  return rounds;
}

}  // namespace cutocl::passes::derived
