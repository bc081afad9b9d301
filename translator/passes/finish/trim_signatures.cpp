#include "passes/finish/trim_signatures.h"

#include "ir/rewriting.h"
#include "ir/walk.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace cutocl::passes {
namespace {

using namespace ir;

bool holds_nothing(const TypeRef &type) {
  return is_record(type) && std::ranges::all_of(type->record->fields, [](const Field &field) {
           return field.is_padding || holds_nothing(field.type);
         });
}

bool hands_back_first_parameter(const Function &function) {
  bool does = is_pointer(function.result) && !function.parameters.empty();
  for_each_stmt(function.body, [&](const Stmt &stmt) {
    if (does && stmt.kind == StmtKind::Return)
      does = stmt.expr && stmt.expr->variable == function.parameters.front();
  });
  return does;
}

class SignatureTrimmer {
public:
  explicit SignatureTrimmer(const Module &module) : order_(call_order(kernels(module))) {
    for (const Function *function : order_)
      note_calls(function->body);
  }

  /// Callees come first, since a parameter may serve only to be passed on.
  void run() {
    for (Function *function : order_) {
      adjust_calls(function->body);
      if (!function->is_kernel)
        trim(*function);
    }
  }

private:
  struct Callee {
    int results_taken = 0;
    std::unordered_set<size_t> arguments_with_effects;
    std::vector<size_t> dropped;  // the last first
  };

  void note_calls(const Block &body) {
    for_each_expr(body, [&](const Expr &expr) {
      if (expr.kind != ExprKind::Call)
        return;
      Callee &callee = callees_[expr.function];
      ++callee.results_taken;
      for (size_t i = 0; i < expr.operands.size(); ++i)
        if (has_side_effects(expr.operands[i]))
          callee.arguments_with_effects.insert(i);
    });
    for_each_stmt(body, [&](const Stmt &stmt) {
      const auto &discarded = stmt.kind == StmtKind::Evaluate ? stmt.expr : stmt.step;
      if (discarded && discarded->kind == ExprKind::Call)
        --callees_[discarded->function].results_taken;
    });
  }

  void adjust_calls(Block &body) {
    for_each_expr(body, [&](Expr &expr) {
      if (expr.kind != ExprKind::Call)
        return;
      for (const size_t position : callees_[expr.function].dropped)
        expr.operands.erase(expr.operands.begin() + static_cast<std::ptrdiff_t>(position));
      if (is_void(expr.function->result))
        expr.type = expr.function->result;
    });
  }

  void trim(Function &function) {
    Callee &callee = callees_[&function];
    if (callee.results_taken == 0 && hands_back_first_parameter(function)) {
      function.result = scalar_type(TypeKind::Void);
      for_each_stmt(function.body, [](Stmt &stmt) {
        if (stmt.kind == StmtKind::Return)
          stmt.expr.reset();
      });
    }
    for (size_t i = function.parameters.size(); i-- > 0;) {
      const Variable *parameter = function.parameters[i];
      const TypeRef &type = parameter->type;
      if (!holds_nothing(is_pointer(type) ? type->element : type) ||
          callee.arguments_with_effects.contains(i) ||
          any_expr(function.body, [&](const Expr &expr) { return expr.variable == parameter; }))
        continue;
      function.parameters.erase(function.parameters.begin() + static_cast<std::ptrdiff_t>(i));
      callee.dropped.push_back(i);
    }
  }

  std::vector<Function *> order_;
  std::unordered_map<const Function *, Callee> callees_;
};

}  // namespace

void trim_signatures(Module &module, Context & /*context*/) { SignatureTrimmer(module).run(); }

}  // namespace cutocl::passes
