#include "passes/target/pocl/keep_loaded_values.h"

#include "analysis/meetings.h"
#include "analysis/uniformity/aliases.h"
#include "ir/build.h"
#include "ir/builtins.h"

#include <algorithm>

namespace cutocl::passes::pocl {

using namespace analysis;
using namespace ir;

namespace {

/// Advances with each statement and each write.
using Time = unsigned;
constexpr Time kNever = ~Time{0};

/// What a function does, itself or through its calls.
struct Habits {
  bool reads = false;
  bool writes = false;  // or lets other threads write, at a meeting
  bool uses_stale_value = false;
};

using HabitsByFunction = llvm::DenseMap<const Function *, Habits>;

/// The variable that holds a private lvalue, or points to it.
const Variable *holder_of(const Expr &lvalue) {
  const Expr &object = whole_object(lvalue);
  return object.operands.empty() ? object.variable : without_casts(object.operands[0]).variable;
}

const Variable *pointee_holder(const Expr &argument) {
  const Expr &bare = without_casts(argument);
  if (!is_pointer(argument.type) || argument.type->space != Space::Private)
    return nullptr;
  return bare.operands.empty() ? bare.variable : holder_of(bare.operands[0]);
}

/// Private variables end up in registers, unless an index is unknown.
bool is_in_memory(const Expr &lvalue) {
  if (space_of(lvalue) != Space::Private)
    return space_of(lvalue) != Space::Constant;
  if (lvalue.kind == ExprKind::Index && !constant_value(lvalue.operands[1]))
    return true;
  return is_part(lvalue) && is_in_memory(lvalue.operands[0]);
}

/// Goes through one function in the order of its text.
class Reader {
public:
  Reader(const HabitsByFunction &callees, const Aliases &aliases, bool threads_meet)
      : callees_(callees), aliases_(aliases), threads_meet_(threads_meet) {}

  Habits run(const Function &function) {
    block(function.body);
    return habits_;
  }

private:
  void block(const Block &statements) {
    for (const Stmt &stmt : statements) {
      block(stmt.init);
      const Time start = now_++;
      const Time outer_oldest = std::exchange(oldest_used_, kNever);
      for_each_root(stmt, [&](const Expr &root) {
        const Time before = now_;
        if (is_loaded(root) && stmt.kind == StmtKind::Declare)
          hold(stmt.variable, before);
      });
      block(stmt.body);
      block(stmt.otherwise);
      // The next round's uses follow this round's writes.
      habits_.uses_stale_value |= is_loop(stmt) && oldest_used_ <= start && last_write_ > start;
      oldest_used_ = std::min(oldest_used_, outer_oldest);
      if (stmt.kind == StmtKind::Label)  // a goto may come back after a write
        write();
    }
  }

  /// Follows the effects of an expression. Returns whether its value comes from memory.
  bool is_loaded(const Expr &expr) {
    const Time before = now_;
    const bool overwrites = expr.kind == ExprKind::Assign && expr.op == Op::None;
    const bool names_place =
        overwrites || expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay;
    bool loaded = false;
    for (const Expr &operand : expr.operands)
      loaded |= names_place && &operand == expr.operands.data() ? has_loaded_address(operand)
                                                                : is_loaded(operand);
    const Habits callee = habits_of(expr);
    habits_.uses_stale_value |= callee.uses_stale_value;
    if (callee.writes && expr.kind == ExprKind::Call)
      write();
    // An operand's value waits while the others, or the callee, write.
    habits_.uses_stale_value |= loaded && last_write_ > before && !modifies_operand(expr);
    if (callee.writes)
      write();
    habits_.reads |= callee.reads;
    loaded |= callee.reads || (expr.kind == ExprKind::Variable && use(*expr.variable));
    if (modifies_operand(expr))
      store(expr.operands[0], loaded, before);
    if (expr.kind == ExprKind::Call && loaded)
      for (const Expr &argument : expr.operands)
        hold(pointee_holder(argument), before);
    return loaded;
  }

  bool has_loaded_address(const Expr &lvalue) {
    bool loaded = false;
    for (const Expr &operand : lvalue.operands)
      loaded |= is_part(lvalue) && &operand == lvalue.operands.data() ? has_loaded_address(operand)
                                                                      : is_loaded(operand);
    return loaded;
  }

  /// Of this node alone.
  [[nodiscard]] Habits habits_of(const Expr &expr) const {
    if (expr.kind == ExprKind::Call)
      return callees_.lookup(expr.function);
    if (expr.kind == ExprKind::Builtin)
      return {.reads = expr.effect == Effect::Load, .writes = expr.effect >= Effect::Memory};
    // Threads that meet may work in place, with one buffer for two arguments.
    return {.reads = is_lvalue(expr) && is_in_memory(expr) &&
                     (space_of(expr) != Space::Global || threads_meet_ ||
                      aliases_.may_be_written(expr))};
  }

  /// Returns whether the variable holds a value from memory.
  bool use(const Variable &variable) {
    const auto found = loaded_at_.find(&variable);
    if (found == loaded_at_.end())
      return false;
    habits_.uses_stale_value |= last_write_ > found->second;
    oldest_used_ = std::min(oldest_used_, found->second);
    return true;
  }

  void store(const Expr &target, bool is_loaded, Time since) {
    if (is_in_memory(target))
      write();
    else if (is_loaded)
      hold(holder_of(target), since);
  }

  void hold(const Variable *variable, Time since) {
    if (variable != nullptr)
      loaded_at_.try_emplace(variable, since);
  }

  void write() {
    last_write_ = ++now_;
    habits_.writes = true;
  }

  const HabitsByFunction &callees_;
  const Aliases &aliases_;
  const bool threads_meet_;
  Habits habits_;
  Time now_ = 0;
  Time last_write_ = 0;
  Time oldest_used_ = kNever;  // when the oldest value that this statement uses was loaded
  llvm::DenseMap<const Variable *, Time> loaded_at_;
};

bool has_loop_or_unset_variable(const Function *function) {
  bool found = false;
  for_each_stmt(function->body, [&](const Stmt &stmt) {
    found = found || is_loop(stmt) || stmt.kind == StmtKind::Label ||
            (stmt.kind == StmtKind::Declare && !stmt.expr);
  });
  return found;
}

}  // namespace

void keep_loaded_values(Module &module, Context & /*context*/, const Target & /*target*/) {
  const Meetings meetings(module);
  const Aliases aliases(module);
  for (Function *kernel : kernels(module)) {
    const std::vector<Function *> functions = call_order({kernel});
    if (!meetings.in(*kernel) && std::ranges::none_of(functions, has_loop_or_unset_variable))
      continue;
    HabitsByFunction habits;
    for (const Function *function : functions) {
      const Habits found = Reader(habits, aliases, meetings.in(*kernel)).run(*function);
      habits[function] = found;
    }
    if (habits[kernel].uses_stale_value)
      kernel->body.insert(kernel->body.begin(), evaluate(builtin(Builtin::KeepLoadedValues,
                                                                 scalar_type(TypeKind::Void), {})));
  }
}

}  // namespace cutocl::passes::pocl
