#include "passes/common/clamp_shifts.h"

#include "analysis/ranges.h"
#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/rewriting.h"
#include "ir/walk.h"

#include <unordered_map>

#include <llvm/ADT/SetOperations.h>

namespace cutocl::passes {
namespace {

using namespace analysis;
using namespace ir;

/// For each parameter, the union of its arguments in the calls seen so far.
using Arguments = std::unordered_map<const Variable *, llvm::ConstantRange>;

TypeRef promoted(const TypeRef &type) {
  return type->kind < TypeKind::Int ? scalar_type(TypeKind::Int) : unqualified(type);
}

Expr clamped(Op op, Expr value, Expr count) {
  const TypeRef type = promoted(value.type);
  const Builtin helper = op == Op::ShiftLeft ? Builtin::ShiftLeft : Builtin::ShiftRight;
  // The helper's parameter converts the count.
  return builtin(helper, type, list(implicit_cast(std::move(value), type), std::move(count)));
}

bool leaves(const Block &block) {
  const StmtKind last = block.empty() ? StmtKind::Comment : block.back().kind;
  return last == StmtKind::Return || last == StmtKind::Break || last == StmtKind::Continue;
}

class Clamper {
public:
  Clamper(Module &module, Function &function, Arguments &arguments)
      : module_(module), function_(function), arguments_(arguments),
        changed_(changed_in(function.body)) {}

  void run() {
    if (!any_expr(function_.body, [](const Expr &expr) {
          return expr.op == Op::ShiftLeft || expr.op == Op::ShiftRight ||
                 expr.kind == ExprKind::Call;
        }))
      return;
    for_each_stmt(function_.body, [&](const Stmt &stmt) {
      has_labels_ |= stmt.kind == StmtKind::Label || stmt.kind == StmtKind::Case;
    });
    for_each_expr(function_.body, [&](const Expr &expr) {
      if (expr.kind == ExprKind::AddressOf)
        escaped_.insert(root_variable(expr.operands[0]));
    });
    Ranges ranges;
    for (const Variable *parameter : function_.parameters)
      if (is_fixed(*parameter)) {
        const auto known = arguments_.find(parameter);
        ranges.track(*parameter,
                     known != arguments_.end() ? known->second : full_range(parameter->type));
      }
    visit(function_.body, ranges);
    function_.body.insert(function_.body.begin(), temporaries_.begin(), temporaries_.end());
  }

private:
  [[nodiscard]] bool is_fixed(const Variable &variable) const {
    return is_integer(variable.type) && !changed_.contains(&variable);
  }

  void visit(Block &block, Ranges ranges) {
    const Ranges at_start = ranges;
    for (Stmt &stmt : block) {
      // A jump brings none of the knowledge gathered on the way here.
      if (stmt.kind == StmtKind::Case)
        ranges = at_start;
      else if (has_labels_ && has_entry(stmt))
        ranges = {};
      visit(stmt, ranges);
    }
  }

  void visit(Stmt &stmt, Ranges &ranges) {
    // What the statement proves is noted first, while its shifts are still operators.
    Ranges in_body = ranges;
    Ranges in_otherwise = ranges;
    const Ranges before = ranges;
    const bool is_entered_at_top = !has_labels_ || !has_entry(stmt);
    if (stmt.kind == StmtKind::Declare && stmt.expr && is_fixed(*stmt.variable)) {
      ranges.track(*stmt.variable, before.of(*stmt.expr));
    } else if (stmt.kind == StmtKind::If && is_entered_at_top) {
      in_body.assume(*stmt.expr, true);
      in_otherwise.assume(*stmt.expr, false);
      if (leaves(stmt.body))
        ranges = in_otherwise;
    } else if (stmt.kind == StmtKind::For && stmt.expr && is_entered_at_top) {
      track_counters(stmt, in_body);
    }
    visit(stmt.init, before);
    for_each_root(stmt, [&](Expr &root) { visit(root, before); });
    visit(stmt.body, in_body);
    visit(stmt.otherwise, in_otherwise);
  }

  void track_counters(const Stmt &loop, Ranges &ranges) const {
    VariableSet changed = changed_in(loop.body);
    llvm::set_union(changed, changed_in(evaluate(*loop.expr)));
    for (const Stmt &start : loop.init) {
      const Variable *counter = start.variable;
      const Expr *value = start.expr ? &*start.expr : nullptr;
      if (start.kind == StmtKind::Evaluate && value->kind == ExprKind::Assign &&
          value->op == Op::None) {
        counter = value->operands[0].variable;
        value = &value->operands[1];
      }
      if (counter != nullptr && value != nullptr && counter->storage == Storage::Private &&
          is_integer(counter->type) && !changed.contains(counter) && !escaped_.contains(counter))
        ranges.enter_loop(loop, *counter, *value);
    }
  }

  void visit(Expr &expr, const Ranges &ranges) {
    const bool is_shift =
        (expr.op == Op::ShiftLeft || expr.op == Op::ShiftRight) && is_integer(expr.type);
    const bool may_overshift =
        is_shift &&
        ranges.of(expr.operands[1]).getUnsignedMax().uge(8 * size_of(promoted(expr.type)));
    if (expr.kind == ExprKind::Call)
      note_arguments(expr, ranges);
    const bool has_guard =
        expr.kind == ExprKind::Conditional || expr.op == Op::And || expr.op == Op::Or;
    for (size_t i = expr.operands.size(); i-- > 0;) {
      Ranges here = ranges;
      if (has_guard && i > 0)
        here.assume(expr.operands[0], i == 1 && expr.op != Op::Or);
      visit(expr.operands[i], here);
    }
    if (may_overshift && expr.kind == ExprKind::Assign)
      expr = clamped_assignment(std::move(expr));
    else if (may_overshift)
      expr = clamped(expr.op, std::move(expr.operands[0]), std::move(expr.operands[1]));
  }

  void note_arguments(const Expr &call, const Ranges &ranges) {
    for (const auto [parameter, argument] : llvm::zip(call.function->parameters, call.operands))
      if (is_integer(parameter->type)) {
        const llvm::ConstantRange range = ranges.of(argument);
        llvm::ConstantRange &all = arguments_.try_emplace(parameter, range).first->second;
        all = all.unionWith(range);
      }
  }

  Expr clamped_assignment(Expr expr) {
    const auto shift = [op = expr.op, type = expr.type](Expr value, Expr count) {
      return implicit_cast(clamped(op, std::move(value), std::move(count)), type);
    };
    return opened_assignment(std::move(expr), shift, module_, temporaries_);
  }

  Module &module_;
  Function &function_;
  Arguments &arguments_;
  VariableSet changed_;
  VariableSet escaped_;
  Block temporaries_;
  bool has_labels_ = false;
};

}  // namespace

void clamp_shifts(Module &module, Context & /*context*/) {
  Arguments arguments;
  for (Function *function : callers_first(module))
    Clamper(module, *function, arguments).run();
}

}  // namespace cutocl::passes
