#include "passes/pass_along.h"

#include "ir/build.h"
#include "ir/walk.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes {

using namespace ir;

void pass_along(Module &module, const std::vector<Function *> &kernels,
                const std::vector<Variable *> &given) {
  llvm::DenseMap<const Function *, std::vector<Variable *>> needs;
  for (Function *function : call_order(kernels)) {
    llvm::DenseMap<const Variable *, Variable *> own;
    for_each_expr(function->body, [&](Expr &expr) {
      for (Variable *variable : needs.lookup(expr.function))
        expr.operands.push_back(use(*variable));
    });
    if (llvm::is_contained(kernels, function))
      continue;
    for_each_expr(function->body, [&](Expr &expr) {
      if (!llvm::is_contained(given, expr.variable))
        return;
      Variable *&parameter = own[expr.variable];
      if (parameter == nullptr) {
        parameter = function->parameters.emplace_back(&module.add(*expr.variable));
        needs[function].push_back(expr.variable);
      }
      expr.variable = parameter;
    });
  }
}

}  // namespace cutocl::passes
