#include "passes/finish/limit_inlining.h"

#include "ir/walk.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes {
namespace {

using namespace ir;

// In nodes of expressions, with all calls expanded.
constexpr double kLargeKernel = 40'000;
constexpr double kWorthACall = 1'000;
constexpr double kManyCopies = 8;

class InliningLimit {
public:
  explicit InliningLimit(Function &kernel) : functions_(call_order({&kernel})) {
    for (Function *function : functions_)
      if (!any_expr(function->body, [&](const Expr &expr) { return needs_caller(expr); }))
        separable_.insert(function);
  }

  /// Takes the innermost functions first, since each copy of their callers then shrinks too.
  void run() {
    for (Function *function : functions_) {
      if (!separable_.contains(function) || function->is_kernel || function->is_noinline)
        continue;
      measure();
      if (sizes_[functions_.back()] < kLargeKernel && !has_begun_)
        return;
      if (sizes_[function] >= kWorthACall && copies_[function] >= kManyCopies) {
        function->is_noinline = has_begun_ = true;
        function->is_forceinline = false;
        function->noinline_condition = "!defined(CUTOCL_VARIANT)";
        sizes_.clear();
      }
    }
  }

private:
  [[nodiscard]] bool needs_caller(const Expr &expr) const {
    return is_real(expr.type) || expr.kind == ExprKind::WorkItem || expr.effect != Effect::Pure ||
           (is_pointer(expr.type) && expr.type->space == Space::Local) ||
           (expr.kind == ExprKind::Call && !separable_.contains(expr.function));
  }

  void measure() {
    if (!sizes_.empty())
      return;
    for (const Function *function : functions_) {
      double size = 0;
      for_each_expr(function->body, [&](const Expr &expr) {
        size += 1 + (expr.function && !expr.function->is_noinline ? sizes_[expr.function] : 0);
      });
      sizes_[function] = size;
    }
    copies_ = {{functions_.back(), 1}};
    for (const Function *function : llvm::reverse(functions_)) {
      const double copies = function->is_noinline ? 1 : copies_[function];
      for_each_expr(function->body, [&](const Expr &expr) { copies_[expr.function] += copies; });
    }
  }

  const std::vector<Function *> functions_;
  llvm::DenseSet<const Function *> separable_;
  llvm::DenseMap<const Function *, double> sizes_, copies_;
  bool has_begun_ = false;
};

}  // namespace

void limit_inlining(Module &module, Context & /*context*/) {
  for (Function *kernel : kernels(module))
    InliningLimit(*kernel).run();
}

}  // namespace cutocl::passes
