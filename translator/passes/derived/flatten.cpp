#include "passes/derived/flatten.h"

#include "analysis/meetings.h"
#include "ir/build.h"
#include "ir/builtins.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes::derived {

using namespace ir;

namespace {

/// Where the jumps of a statement lead. A label is empty if that jump can stay as it is.
struct Exits {
  std::string on_break, on_continue, on_return;
  Variable *result = nullptr;
};

class Flattener {
public:
  explicit Flattener(Module &module) : module_(module), meetings_(module) {}

  Block run(const Function &kernel) {
    const Exits exits = {.on_return = new_label("end")};
    add(kernel.body, exits);
    out_.push_back(label(exits.on_return));
    return std::move(out_);
  }

private:
  /// The dot keeps it from the author's labels.
  std::string new_label(const std::string &name) { return name + "." + std::to_string(++labels_); }

  void add(const Block &block, const Exits &exits) {
    for (const Stmt &stmt : block)
      add(stmt, exits);
  }

  void add(const Stmt &stmt, const Exits &exits) {
    if (!meetings_.in(stmt) && !analysis::holds_case(stmt))
      return append(out_, with_gotos({stmt}, exits));
    switch (stmt.kind) {
    case StmtKind::Evaluate:
      return add_effects(*stmt.expr);
    case StmtKind::Declare:
      return out_.push_back(declare(*stmt.variable, rest_of(*stmt.expr)));
    case StmtKind::Return:
      return append(out_, leave(rest_of(*stmt.expr), exits));
    case StmtKind::Case:
      return out_.push_back(label(cases_.lookup(&stmt)));
    case StmtKind::If:
      return add_branch(
          *stmt.expr, [&] { add(stmt.body, exits); }, [&] { add(stmt.otherwise, exits); });
    case StmtKind::Switch:
      return add_switch(stmt, exits);
    case StmtKind::Block:
      return add(stmt.body, exits);
    default:
      return add_loop(stmt, exits);
    }
  }

  static Block leave(std::optional<Expr> value, const Exits &exits) {
    Block steps;
    if (value)
      steps.push_back(evaluate(exits.result != nullptr
                                   ? assign(use(*exits.result), std::move(*value))
                                   : std::move(*value)));
    steps.push_back(jump_to(exits.on_return));
    return steps;
  }

  static Block with_gotos(Block block, const Exits &exits) {
    Block result;
    for (Stmt &stmt : block) {
      Exits inner = exits;
      if (analysis::is_loop(stmt))
        inner.on_continue.clear();
      if (analysis::is_loop(stmt) || stmt.kind == StmtKind::Switch)
        inner.on_break.clear();
      stmt.body = with_gotos(std::move(stmt.body), inner);
      stmt.otherwise = with_gotos(std::move(stmt.otherwise), inner);
      if (stmt.kind == StmtKind::Return)
        append(result, leave(std::move(stmt.expr), exits));
      else if (stmt.kind == StmtKind::Break && !exits.on_break.empty())
        result.push_back(jump_to(exits.on_break));
      else if (stmt.kind == StmtKind::Continue && !exits.on_continue.empty())
        result.push_back(jump_to(exits.on_continue));
      else if (stmt.kind != StmtKind::Comment)
        result.push_back(std::move(stmt));
    }
    return result;
  }

  void jump_unless(const Expr &condition, const std::string &target) {
    if (constant_value(condition).value_or(0) == 0)
      out_.push_back(branch(opposite(truth(rest_of(condition))), list(jump_to(target))));
  }

  void add_branch(const Expr &condition, llvm::function_ref<void()> add_first,
                  llvm::function_ref<void()> add_second) {
    const std::string second = new_label("otherwise");
    const std::string joined = new_label("joined");
    jump_unless(condition, second);
    add_first();
    const size_t size = out_.size();
    append(out_, list(jump_to(joined), label(second)));
    add_second();
    if (out_.size() == size + 2)
      out_.erase(out_.end() - 2);
    else
      out_.push_back(label(joined));
  }

  void add_loop(const Stmt &loop, Exits exits) {
    const std::string head = new_label("loop");
    exits.on_continue = new_label("step");
    exits.on_break = new_label("after");
    add(loop.init, exits);
    out_.push_back(label(head));
    if (loop.expr && loop.kind != StmtKind::DoWhile)
      jump_unless(*loop.expr, exits.on_break);
    add(loop.body, exits);
    out_.push_back(label(exits.on_continue));
    if (loop.step)
      add_effects(*loop.step);
    if (loop.kind == StmtKind::DoWhile)
      jump_unless(*loop.expr, exits.on_break);
    append(out_, list(jump_to(head), label(exits.on_break)));
  }

  void add_switch(const Stmt &stmt, Exits exits) {
    const Expr selector = keep("selector", rest_of(*stmt.expr));
    exits.on_break = new_label("after");
    std::string otherwise = exits.on_break;
    add_cases(stmt.body, selector, otherwise);
    out_.push_back(jump_to(otherwise));
    add(stmt.body, exits);
    out_.push_back(label(exits.on_break));
  }

  void add_cases(const Block &block, const Expr &selector, std::string &otherwise) {
    for (const Stmt &stmt : block)
      if (stmt.kind == StmtKind::Case && stmt.expr) {
        out_.push_back(branch(binary(Op::Equal, selector, implicit_cast(*stmt.expr, selector.type)),
                              list(jump_to(cases_[&stmt] = new_label("case")))));
      } else if (stmt.kind == StmtKind::Case) {
        otherwise = cases_[&stmt] = new_label("default");
      } else if (stmt.kind != StmtKind::Switch) {
        add_cases(stmt.body, selector, otherwise);
        add_cases(stmt.otherwise, selector, otherwise);
      }
  }

  Expr keep(const char *name, Expr value) {
    Variable &variable = new_local(module_, name, value.type);
    out_.push_back(declare(variable, std::move(value)));
    return use(variable);
  }

  /// Null for a value of type void.
  Variable *declare_result(const TypeRef &type) {
    if (is_void(type))
      return nullptr;
    out_.push_back(declare(new_local(module_, "result", type)));
    return out_.back().variable;
  }

  static Expr value_in(Variable *result) {
    return result != nullptr ? use(*result) : cast(integer(0), scalar_type(TypeKind::Void));
  }

  void add_effects(const Expr &expr) {
    for (const Expr *part : analysis::comma_parts(expr))
      if (Expr rest = rest_of(*part); has_side_effects(rest))
        out_.push_back(evaluate(std::move(rest)));
  }

  /// Adds the expression's meetings to the list, and returns what remains to be evaluated.
  Expr rest_of(const Expr &expr) {
    if (!meetings_.in(expr))
      return expr;
    if (expr.kind == ExprKind::Binary && expr.op == Op::Comma) {
      add_effects(expr.operands[0]);
      return rest_of(expr.operands[1]);
    }
    if (analysis::is_short_circuit(expr) &&
        llvm::any_of(llvm::drop_begin(expr.operands), [&](auto &e) { return meetings_.in(e); }))
      return rest_of_choice(expr);
    Expr rest = expr;
    for (auto [operand, original] : llvm::zip_equal(rest.operands, expr.operands))
      operand = rest_of(original);
    if (meetings_.at(expr) == analysis::Reach::None)
      return rest;
    if (rest.kind == ExprKind::Call)
      return rest_of_call(std::move(rest));
    if (!is_void(rest.type))
      return keep("received", std::move(rest));
    out_.push_back(evaluate(std::move(rest)));
    return value_in(nullptr);
  }

  Expr rest_of_choice(const Expr &expr) {
    Variable *result = declare_result(expr.type);
    const auto arm = [&](Expr value) {
      return [this, result, value = std::move(value)] {
        add_effects(result != nullptr ? assign(use(*result), value) : value);
      };
    };
    const Expr &last = expr.operands.back();
    if (expr.op == Op::And)
      add_branch(expr.operands[0], arm(truth(last)), arm(boolean(false)));
    else if (expr.op == Op::Or)
      add_branch(expr.operands[0], arm(boolean(true)), arm(truth(last)));
    else
      add_branch(expr.operands[0], arm(expr.operands[1]), arm(last));
    return value_in(result);
  }

  Expr rest_of_call(Expr call) {
    Function &callee = clone(module_, *call.function);
    Exits exits = {.on_return = new_label("returned")};
    size_t returns = 0;
    for_each_stmt(callee.body, [&](Stmt &stmt) {
      returns += stmt.kind == StmtKind::Return;
      if (stmt.kind == StmtKind::Label || stmt.kind == StmtKind::Goto)
        stmt.text += exits.on_return;
    });
    for (auto [parameter, argument] : llvm::zip_equal(callee.parameters, call.operands))
      out_.push_back(declare(*parameter, std::move(argument)));
    // A result that is declared last need not be kept across the meetings.
    if (returns == 1 && callee.body.back().kind == StmtKind::Return && !is_void(callee.result)) {
      for (const Stmt &stmt : llvm::drop_end(callee.body))
        add(stmt, exits);
      return keep("result", rest_of(*callee.body.back().expr));
    }
    exits.result = declare_result(callee.result);
    add(callee.body, exits);
    out_.push_back(label(exits.on_return));
    return value_in(exits.result);
  }

  Module &module_;
  const analysis::Meetings meetings_;
  llvm::DenseMap<const Stmt *, std::string> cases_;
  unsigned labels_ = 0;
  Block out_;
};

}  // namespace

Block flatten(Module &module, const Function &kernel) { return Flattener(module).run(kernel); }

const Expr *meeting_of(const Stmt &stmt) {
  if (stmt.kind != StmtKind::Evaluate && (stmt.kind != StmtKind::Declare || !stmt.expr))
    return nullptr;
  const Expr *last = analysis::comma_parts(*stmt.expr).back();
  const Effect effect = traits_of(*last).effect;
  return effect == Effect::Barrier || effect == Effect::Warp ? last : nullptr;
}

}  // namespace cutocl::passes::derived
