#include "passes/sequels.h"

#include "analysis/syntax.h"
#include "ir/build.h"
#include "ir/rewriting.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes {
namespace {

using namespace analysis;
using namespace ir;

bool continues(const Stmt &loop) {
  return llvm::any_of(jumps_out_of(loop.body),
                      [](const Stmt *jump) { return jump->kind == StmtKind::Continue; });
}

/// Lowering has fixed the order of operands where it matters, so an operation may go ahead of its
/// siblings.
class Splitter {
public:
  Splitter(Module &module, const Sequels &sequels) : module_(module), sequels_(sequels) {}

  void split(Block &block) const {
    Block result;
    for (Stmt &stmt : block) {
      split(stmt.body);
      split(stmt.otherwise);
      bool is_affected = any_expr(stmt.init, sequels_.has_one);
      for_each_root(stmt, [&](const Expr &root) { is_affected |= holds_one(root); });
      if (!is_affected) {
        result.push_back(std::move(stmt));
        continue;
      }
      const Stmt original{.comments = std::exchange(stmt.comments, {})};
      Block parts;
      is_loop(stmt) ? add_loop(std::move(stmt), parts) : add(std::move(stmt), parts);
      append_in_place_of(original, std::move(parts), result);
    }
    block = std::move(result);
  }

private:
  [[nodiscard]] bool holds_one(const Expr &expr) const { return any_expr(expr, sequels_.has_one); }

  void add(Stmt stmt, Block &out) const {
    if (stmt.kind == StmtKind::Evaluate)
      return add_effects(std::move(*stmt.expr), out);
    if (stmt.kind == StmtKind::Declare && sequels_.has_one(*stmt.expr))
      return add_with_sequel(std::move(stmt), out);
    for_each_root(stmt, [&](Expr &root) { root = rest_of(std::move(root), out); });
    out.push_back(std::move(stmt));
  }

  void add_with_sequel(Stmt stmt, Block &out) const {
    add_operands(*stmt.expr, out);
    Block sequel = sequels_.make(*stmt.expr);
    stmt.location = stmt.expr->location;
    out.push_back(std::move(stmt));
    append(out, std::move(sequel));
  }

  void add_effects(Expr expr, Block &out) const {
    if (sequels_.has_one(expr))
      add_with_sequel(evaluate(std::move(expr)), out);
    else if (Expr rest = rest_of(std::move(expr), out); has_side_effects(rest))
      out.push_back(evaluate(std::move(rest)));
  }

  /// Adds the operations with sequels to `out`, and returns what is left of the expression.
  Expr rest_of(Expr expr, Block &out) const {
    if (!holds_one(expr))
      return expr;
    const TypeRef type = expr.type;
    if (sequels_.has_one(expr) && is_void(type)) {
      add_effects(std::move(expr), out);
      return cast(integer(0), type);
    }
    if (sequels_.has_one(expr)) {
      Variable &result = new_local(module_, "result", type);
      add_with_sequel(declare(result, std::move(expr)), out);
      return use(result);
    }
    if (expr.op == Op::Comma) {
      add_effects(std::move(expr.operands[0]), out);
      return rest_of(std::move(expr.operands[1]), out);
    }
    if (is_short_circuit(expr) &&
        llvm::any_of(llvm::drop_begin(expr.operands), [&](const Expr &e) { return holds_one(e); }))
      return rest_of_choice(std::move(expr), out);
    add_operands(expr, out);
    return expr;
  }

  void add_operands(Expr &expr, Block &out) const {
    const bool takes_values = expr.kind != ExprKind::Assign && !is_part(expr);
    for (auto operand = expr.operands.begin(); operand != expr.operands.end(); ++operand) {
      *operand = rest_of(std::move(*operand), out);
      if (sequels_.goes_first && takes_values && !is_array(operand->type) &&
          std::any_of(operand + 1, expr.operands.end(),
                      [&](const Expr &e) { return holds_one(e); }) &&
          sequels_.goes_first(*operand)) {
        Variable &value = new_local(module_, "operand", operand->type);
        out.push_back(declare(value, std::exchange(*operand, use(value))));
      }
    }
  }

  Expr rest_of_choice(Expr expr, Block &out) const {
    Expr first = rest_of(std::move(expr.operands[0]), out);
    Variable *result = is_void(expr.type) ? nullptr : &new_local(module_, "result", expr.type);
    const auto arm = [&](Expr value) {
      Block block;
      add_effects(result != nullptr ? assign(use(*result), std::move(value)) : std::move(value),
                  block);
      return block;
    };
    if (expr.kind != ExprKind::Conditional) {
      out.push_back(declare(*result, truth(std::move(first))));
      out.push_back(branch(expr.op == Op::And ? use(*result) : logical_not(use(*result)),
                           arm(truth(std::move(expr.operands[1])))));
      return use(*result);
    }
    if (result != nullptr)
      out.push_back(declare(*result));
    Block if_true = arm(std::move(expr.operands[1]));
    Block if_false = arm(std::move(expr.operands[2]));
    out.push_back(if_true.empty()
                      ? branch(logical_not(std::move(first)), std::move(if_false))
                      : branch(std::move(first), std::move(if_true), std::move(if_false)));
    return result != nullptr ? use(*result) : cast(integer(0), expr.type);
  }

  /// Takes the condition out of the loop's head.
  Block exit_test(Stmt &loop) const {
    Block test;
    if (loop.expr) {
      Expr condition = rest_of(*std::exchange(loop.expr, {}), test);
      test.push_back(branch(logical_not(std::move(condition)), list(statement(StmtKind::Break))));
    }
    return test;
  }

  void add_loop(Stmt loop, Block &out) const {
    if (any_expr(loop.init, sequels_.has_one)) {
      split(loop.init);
      append(out, std::exchange(loop.init, {}));
    }
    const bool moves_step = loop.step && holds_one(*loop.step);
    Block between, test;  // what ends one round, and what opens each
    if (moves_step)
      add_effects(*std::exchange(loop.step, {}), between);
    if (moves_step || (loop.expr && holds_one(*loop.expr))) {
      (loop.kind == StmtKind::DoWhile ? between : test) = exit_test(loop);
      loop.kind = StmtKind::For;
    }
    Block body;
    if (!between.empty() && continues(loop)) {
      Variable &is_later = new_flag(module_, "is_later_round");
      out.push_back(declare(is_later, boolean(false)));
      body = list(branch(use(is_later), std::exchange(between, {})),
                  evaluate(assign(use(is_later), boolean(true))));
    }
    for (Block *part : {&test, &loop.body, &between})
      append(body, std::move(*part));
    loop.body = std::move(body);
    out.push_back(std::move(loop));
  }

  Module &module_;
  const Sequels &sequels_;
};

}  // namespace

void add_sequels(Module &module, Block &block, const Sequels &sequels) {
  Splitter(module, sequels).split(block);
}

}  // namespace cutocl::passes
