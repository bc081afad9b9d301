#include "passes/target/pocl/keep_threads_apart.h"

#include "analysis/uniformity/flattening.h"
#include "analysis/uniformity/uniformity.h"
#include "ir/build.h"
#include "ir/builtins.h"

#include <algorithm>
#include <ranges>

namespace cutocl::passes::pocl {

using namespace analysis;
using namespace ir;

namespace {

bool is_lone_return(const Stmt &branch) {
  return branch.body.size() == 1 && branch.body[0].kind == StmtKind::Return &&
         branch.otherwise.empty();
}

/// Goes through a kernel's functions, callers first. A value is *own* if PoCL surely sees that it
/// depends on the thread. That is the opposite of the caution in `analyze_uniformity`.
class Survey {
public:
  Survey(const Meetings &meetings, const Uniformity &uniformity)
      : meetings_(meetings), uniformity_(uniformity) {}

  bool misleads(Function &kernel) {
    threads_meet_ = meetings_.in(kernel);
    const std::vector<Function *> functions = call_order({&kernel});
    for (const Function *function : functions)
      if (function->body.size() == 1 && function->body[0].kind == StmtKind::Return &&
          function->body[0].expr && is_own(*function->body[0].expr))
        own_results_.insert(function);
    called_by_all_.insert(&kernel);
    common_parameters_.insert(kernel.parameters.begin(), kernel.parameters.end());
    for (const Function *function : std::views::reverse(functions))
      if (called_by_all_.contains(function))
        visit(*function);
    return is_suspect_ && (threads_meet_ || has_common_loop_);
  }

private:
  void visit(const Function &function) {
    const auto facts = uniformity_.find({&function, false});
    facts_ = facts != uniformity_.end() ? &facts->second : nullptr;
    function_ = &function;
    // Flags are set and tested in all the ways that mislead.
    is_suspect_ = is_suspect_ || (threads_meet_ && facts_ != nullptr &&
                                  parts_near_meetings(function, *facts_, meetings_));
    for (const Variable *parameter : function.parameters)
      set_own(*parameter, !common_parameters_.contains(parameter));
    is_apart_ = false;
    block(function.body);
  }

  [[nodiscard]] bool is_own(const Expr &expr) const {
    if (expr.kind == ExprKind::Call)
      return own_results_.contains(expr.function);
    if (expr.kind == ExprKind::Assign && expr.op == Op::None)
      return is_own(expr.operands[1]);
    return (expr.kind == ExprKind::WorkItem && expr.work_item == WorkItem::ThreadIndex) ||
           (expr.kind == ExprKind::Builtin && expr.effect != Effect::Pure &&
            expr.effect != Effect::Load && expr.effect != Effect::Barrier) ||
           own_.contains(expr.variable) ||
           std::ranges::any_of(expr.operands, [&](const Expr &part) { return is_own(part); });
  }

  /// The parts of other objects are not told apart, so they never count.
  void set_own(const Variable &variable, bool own) {
    if (own && (is_arithmetic(variable.type) || is_pointer(variable.type)))
      own_.insert(&variable);
    else
      own_.erase(&variable);
  }

  [[nodiscard]] bool is_common_test(const Expr &test) const {
    return !is_apart_ && !is_own(test) && !constant_value(test);
  }

  /// Whether the first thing that the statement tests is own.
  [[nodiscard]] bool starts_with_own_test(const Stmt &stmt) const {
    if (!stmt.expr || stmt.kind == StmtKind::DoWhile)
      return false;
    const Expr *first = &*stmt.expr;
    while (is_short_circuit(without_casts(*first)))
      first = without_casts(*first).operands.data();
    return is_own(*first);
  }

  void block(const Block &statements) {
    for (const Stmt &stmt : statements) {
      ++depth_;
      if (is_loop(stmt))
        loop(stmt);
      else
        statement(stmt);
      --depth_;
    }
  }

  void expressions(const Stmt &stmt) {
    for_each_root(stmt, [&](const Expr &root) {
      for_each_expr(root, [&](const Expr &expr) { expression(expr); });
    });
  }

  void statement(const Stmt &stmt) {
    const bool branches = stmt.kind == StmtKind::If || stmt.kind == StmtKind::Switch;
    const bool ends_kernel = branches && function_->is_kernel && is_lone_return(stmt);
    const bool parts = branches && starts_with_own_test(stmt);
    is_suspect_ |= branches && !(ends_kernel && threads_meet_) && is_common_test(*stmt.expr);
    is_suspect_ |= stmt.kind == StmtKind::Label && !is_apart_;  // a goto may make a loop
    exits_ += stmt.kind == StmtKind::Break || stmt.kind == StmtKind::Return ? 1 : 0;
    expressions(stmt);
    if (stmt.kind == StmtKind::Declare) {
      depths_[stmt.variable] = depth_ - 1;
      set_own(*stmt.variable, stmt.expr && is_own(*stmt.expr));
    } else if (stmt.kind == StmtKind::Return && stmt.expr && !is_own(*stmt.expr)) {
      note_common_write(nullptr);
    }
    const bool was_apart = std::exchange(is_apart_, is_apart_ || parts);
    block(stmt.body);
    block(stmt.otherwise);
    is_apart_ = was_apart || (parts && ends_kernel && depth_ == 1);
  }

  void loop(const Stmt &stmt) {
    block(stmt.init);
    const unsigned outer_write_depth = std::exchange(common_write_depth_, kNone);
    const bool had_common_loop = std::exchange(has_common_loop_, false);
    const unsigned exits_before = exits_;
    const bool is_guarded = starts_with_own_test(stmt);
    expressions(stmt);
    const bool was_apart = std::exchange(is_apart_, is_apart_ || is_guarded);
    const unsigned calls_before = calls_;
    block(stmt.body);
    is_apart_ = was_apart;
    const bool parts = threads_meet_ && facts_ != nullptr
                           ? facts_->divergent.contains(&stmt)
                           : exits_ != exits_before || (stmt.expr && is_own(*stmt.expr));
    // Its count may get out, or PoCL may put barriers into a loop in it.
    is_suspect_ |= parts && !is_apart_ &&
                   (common_write_depth_ < depth_ || has_common_loop_ || calls_ != calls_before);
    has_common_loop_ |= had_common_loop || (!parts && !is_apart_);
    common_write_depth_ = std::min(common_write_depth_, outer_write_depth);
  }

  void expression(const Expr &expr) {
    if (is_short_circuit(expr) && !is_suspect_)
      short_circuit(expr);
    if (modifies_operand(expr) && space_of(expr.operands[0]) == Space::Private) {
      const Variable *target = root_variable(expr.operands[0]);
      const bool own = is_own(expr);
      if (!own)
        note_common_write(target);
      if (target != nullptr)
        set_own(*target, own || (is_apart_ && own_.contains(target)));
    }
    if (expr.kind == ExprKind::Call)
      call(expr);
  }

  /// LLVM computes a simple choice without a branch.
  void short_circuit(const Expr &expr) {
    const Expr &first = expr.operands[0];
    if (is_short_circuit(first) ? !common_chains_.contains(&first) : !is_common_test(first))
      return;
    common_chains_.insert(&expr);
    for (const Expr &later : expr.operands | std::views::drop(1))
      is_suspect_ = is_suspect_ ||
                    (!common_chains_.contains(&later) && (is_own(later) || !is_harmless(later)));
  }

  void call(const Expr &expr) {
    if (!is_apart_) {
      called_by_all_.insert(expr.function);
      ++calls_;
    }
    for (size_t i = 0; i < expr.operands.size(); ++i) {
      const Expr &argument = expr.operands[i];
      const bool is_private = is_pointer(argument.type) && argument.type->space == Space::Private;
      if (is_private || !is_own(argument))
        common_parameters_.insert(expr.function->parameters[i]);
      if (is_private && !argument.type->element->is_const)
        note_common_write(nullptr);
    }
  }

  /// Null stands for a variable that is reached through a pointer.
  void note_common_write(const Variable *target) {
    common_write_depth_ = std::min(common_write_depth_, depths_.lookup(target));
  }

  static constexpr unsigned kNone = ~0U;

  const Meetings &meetings_;
  const Uniformity &uniformity_;
  const Function *function_ = nullptr;
  const Divergence *facts_ = nullptr;
  VariableSet own_;
  VariableSet common_parameters_;
  llvm::DenseSet<const Function *> own_results_;
  llvm::DenseSet<const Function *> called_by_all_;
  llvm::DenseSet<const Expr *> common_chains_;  // of tests that are not own
  llvm::DenseMap<const Variable *, unsigned> depths_;
  unsigned depth_ = 0;
  /// Of the outermost variable to which this loop gives a value that is not own.
  unsigned common_write_depth_ = kNone;
  bool is_apart_ = false;  // under an own test, where PoCL takes nothing for granted
  bool is_suspect_ = false;
  bool threads_meet_ = false;
  bool has_common_loop_ = false;  // into which PoCL may put barriers of its own
  unsigned exits_ = 0;
  unsigned calls_ = 0;  // that all threads may make
};

}  // namespace

void keep_threads_apart(Module &module, Context & /*context*/, const Target &target) {
  const Meetings meetings = Meetings::indexed(module);
  const Uniformity uniformity = analyze_uniformity(module, meetings, target);
  std::vector<Function *> misleading = kernels(module);
  std::erase_if(misleading,
                [&](Function *kernel) { return !Survey(meetings, uniformity).misleads(*kernel); });
  for (Function *kernel : misleading) {
    const Builtin guard =
        meetings.in(*kernel) ? Builtin::KeepThreadsApart : Builtin::KeepLoopsApart;
    kernel->body.insert(kernel->body.begin(),
                        evaluate(builtin(guard, scalar_type(TypeKind::Void), {})));
  }
}

}  // namespace cutocl::passes::pocl
