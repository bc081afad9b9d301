#include "passes/finish/tidy.h"

#include "ir/build.h"
#include "ir/rewriting.h"
#include "ir/walk.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace cutocl::passes {
namespace {

using namespace ir;

/// The variable that the statement does nothing but store to, or null.
const Variable *stored_variable(const Stmt &stmt) {
  const bool stores = stmt.kind == StmtKind::Evaluate && modifies_operand(*stmt.expr);
  return stores ? stmt.expr->operands[0].variable : nullptr;
}

bool is_plain_local(const Variable &variable) {
  return variable.storage == Storage::Private && !innermost_element(variable.type)->is_volatile;
}

bool acts_itself(const Expr &expr) {
  return modifies_operand(expr) || expr.kind == ExprKind::Call ||
         (expr.kind == ExprKind::Builtin && expr.effect >= Effect::Memory);
}

/// The statements that do what the expression does besides yielding a value.
void append_effects(Expr expr, Block &block) {
  if (!has_side_effects(expr))
    return;
  if (acts_itself(expr)) {
    block.push_back(evaluate(std::move(expr)));
  } else if (expr.kind == ExprKind::Aggregate || expr.kind == ExprKind::Cast ||
             expr.op == Op::Comma) {
    for (Expr &operand : expr.operands)
      append_effects(std::move(operand), block);
  } else {
    block.push_back(evaluate(cast(std::move(expr), scalar_type(TypeKind::Void))));
  }
}

bool is_blank(const Block &block) {
  return std::ranges::all_of(block, [](const Stmt &stmt) {
    return stmt.kind == StmtKind::Comment && stmt.comments.leading.empty();
  });
}

/// Where `root` reads the variable before it does anything else, or null.
Expr *first_use(Expr &root, const Variable &variable) {
  if (root.variable == &variable)
    return &root;
  const bool is_sequenced = root.kind == ExprKind::Conditional || root.op == Op::And ||
                            root.op == Op::Or || root.op == Op::Comma;
  Expr *found = nullptr;
  for (Expr &operand : root.operands) {
    if (Expr *use = first_use(operand, variable))
      found = use;
    else if (has_side_effects(operand))
      return nullptr;
    if (is_sequenced)
      break;
  }
  return found;
}

/// Drops each `return;` after which the function would end anyway.
void drop_final_returns(Block &block) {
  const auto is_comment = [](const Stmt &stmt) { return stmt.kind == StmtKind::Comment; };
  const auto last = std::find_if_not(block.rbegin(), block.rend(), is_comment);
  if (last == block.rend())
    return;
  if (last->kind == StmtKind::Return && !last->expr) {
    const auto position = std::prev(last.base());
    position->kind = StmtKind::Comment;
    if (position->comments.leading.empty() && position->comments.trailing.empty())
      block.erase(position);
    drop_final_returns(block);
  } else if (last->kind == StmtKind::If || last->kind == StmtKind::Block ||
             last->kind == StmtKind::Variant) {
    drop_final_returns(last->body);
    drop_final_returns(last->otherwise);
  }
}

class Tidier {
public:
  explicit Tidier(Function &function) : function_(function) {}

  void run() {
    do {
      drop_final_returns(function_.body);
      count_uses();
      has_changed_ = false;
      tidy(function_.body);
    } while (has_changed_);
  }

private:
  struct Uses {
    int reads = 0;  // every mention but the target of a statement that only stores
    int declarations = 0;
    bool is_addressed = false;
  };

  void count_uses() {
    uses_.clear();
    targets_.clear();
    changed_ = changed_in(function_.body);
    for_each_expr(function_.body, [&](const Expr &expr) {
      if (expr.kind == ExprKind::Variable)
        ++uses_[expr.variable].reads;
      else if (expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay)
        uses_[root_variable(expr.operands[0])].is_addressed = true;
    });
    for_each_stmt(function_.body, [&](const Stmt &stmt) {
      if (const Variable *stored = stored_variable(stmt))
        --uses_[stored].reads;
      else if (stmt.kind == StmtKind::Declare)
        ++uses_[stmt.variable].declarations;
      else if (stmt.kind == StmtKind::Goto)
        targets_.insert(stmt.text);
      // The head of a loop is left as it is.
      for (const Stmt &start : stmt.init)
        ++uses_[start.variable != nullptr ? start.variable : stored_variable(start)].reads;
    });
  }

  bool is_unread(const Variable *variable) {
    return variable != nullptr && is_plain_local(*variable) && uses_[variable].reads == 0;
  }

  /// What is left of a statement that is not needed as it stands.
  std::optional<Block> remains(Stmt &stmt) {
    Block effects;
    if (stmt.kind == StmtKind::Declare && is_unread(stmt.variable)) {
      if (stmt.expr)
        append_effects(std::move(*stmt.expr), effects);
      return effects;
    }
    if (is_unread(stored_variable(stmt))) {
      append_effects(std::move(stmt.expr->operands.back()), effects);
      return effects;
    }
    const bool is_idle =
        stmt.kind == StmtKind::Evaluate ||
        (stmt.kind == StmtKind::If && is_blank(stmt.body) && is_blank(stmt.otherwise));
    const bool is_empty = (stmt.kind == StmtKind::Block || stmt.kind == StmtKind::Variant) &&
                          is_blank(stmt.body) && is_blank(stmt.otherwise);
    if ((is_idle && !has_side_effects(*stmt.expr)) || is_empty || assigns_to_itself(stmt) ||
        (stmt.kind == StmtKind::Label && !targets_.contains(stmt.text)))
      return effects;
    if (stmt.kind == StmtKind::Evaluate && stmt.expr->op == Op::Comma) {
      append_effects(std::move(*stmt.expr), effects);
      return effects;
    }
    return std::nullopt;
  }

  static bool assigns_to_itself(const Stmt &stmt) {
    const Variable *stored = stored_variable(stmt);
    return stored != nullptr && is_plain_local(*stored) && stmt.expr->op == Op::None &&
           stmt.expr->operands[1].variable == stored;
  }

  /// Whether no call can change the expression's value or, if it is not read, its address.
  bool is_beyond_calls(const Expr &expr, bool is_read = true) {
    if (is_read && is_lvalue(expr)) {
      const Variable *root = root_variable(expr);
      if (root == nullptr || !is_plain_local(*root) || uses_[root].is_addressed)
        return false;
    }
    if (expr.kind == ExprKind::Builtin && expr.effect != Effect::Pure)
      return false;
    const bool names_place =
        (expr.kind == ExprKind::Assign && expr.op == Op::None) ||
        expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay ||
        (is_lvalue(expr) && !expr.operands.empty() && !is_pointer(expr.operands[0].type));
    return std::ranges::all_of(expr.operands, [&](const Expr &operand) {
      return is_beyond_calls(operand, !names_place || &operand != expr.operands.data());
    });
  }

  /// Turns `T t; t = value;` into one statement, if `t` is a temporary.
  bool initialise(const Stmt &previous, Stmt &stmt) {
    Variable *temporary = previous.variable;
    if (previous.kind != StmtKind::Declare || previous.expr || temporary->location.file ||
        !is_plain_local(*temporary) || stored_variable(stmt) != temporary ||
        stmt.expr->op != Op::None ||
        any_expr(stmt.expr->operands[1], [&](const Expr &e) { return e.variable == temporary; }))
      return false;
    replace_with_operand(*stmt.expr, 1);
    stmt.kind = StmtKind::Declare;
    stmt.variable = temporary;
    has_changed_ = true;
    return true;
  }

  /// Moves the value of `previous` into `stmt`, if that alone uses the temporary that it declares.
  bool absorb(Stmt &previous, Stmt &stmt) {
    const bool runs_once = stmt.kind == StmtKind::Evaluate || stmt.kind == StmtKind::Declare ||
                           stmt.kind == StmtKind::Return || stmt.kind == StmtKind::If;
    if (previous.kind != StmtKind::Declare || !previous.expr || !runs_once || !stmt.expr)
      return false;
    const Variable &temporary = *previous.variable;
    const Uses &uses = uses_[&temporary];
    if (temporary.location.file || !is_plain_local(temporary) || is_array(temporary.type) ||
        uses.reads != 1 || uses.declarations != 1 || changed_.contains(&temporary))
      return false;
    Expr *use = first_use(*stmt.expr, temporary);
    const bool has_effects = has_side_effects(*previous.expr);
    if (use == nullptr ||
        (stmt.kind == StmtKind::If && (has_effects || previous.expr->kind == ExprKind::Aggregate)))
      return false;
    // C leaves the order of operands open, so the others must not notice the value's effects.
    if (has_effects && use != &*stmt.expr &&
        (any_expr(*previous.expr, modifies_operand) || !is_beyond_calls(*stmt.expr)))
      return false;
    *use = std::move(*previous.expr);
    for_each_expr(*stmt.expr, [](Expr &expr) {
      if (expr.kind == ExprKind::Deref && expr.operands[0].kind == ExprKind::AddressOf)
        expr = deref(Expr(std::move(expr.operands[0])));
    });
    return true;
  }

  void tidy(Block &block) {
    Block kept;
    for (Stmt &stmt : block) {
      tidy(stmt.body);
      tidy(stmt.otherwise);
      if (stmt.kind == StmtKind::If && is_blank(stmt.otherwise))
        stmt.otherwise.clear();
      if (stmt.kind == StmtKind::If && is_blank(stmt.body) && !stmt.otherwise.empty()) {
        stmt.expr = logical_not(std::move(*stmt.expr));
        stmt.body = std::exchange(stmt.otherwise, {});
      }
      if (std::optional<Block> rest = remains(stmt)) {
        append_in_place_of(stmt, std::move(*rest), kept);
        has_changed_ = true;
        continue;
      }
      Block current = list(std::move(stmt));
      while (!kept.empty() &&
             (absorb(kept.back(), current.front()) || initialise(kept.back(), current.front()))) {
        append_in_place_of(kept.back(), std::exchange(current, {}), current);
        kept.pop_back();
      }
      append(kept, std::move(current));
    }
    block = std::move(kept);
  }

  Function &function_;
  std::unordered_map<const Variable *, Uses> uses_;
  VariableSet changed_;
  std::unordered_set<std::string> targets_;
  bool has_changed_ = false;
};

}  // namespace

void tidy(Module &module, Context & /*context*/) {
  for (Function *function : callers_first(module))
    Tidier(*function).run();
}

}  // namespace cutocl::passes
