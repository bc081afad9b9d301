#include "passes/common/recursion/constant_parameters.h"

#include "ir/rewriting.h"
#include "ir/walk.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes::recursion {
namespace {

using namespace ir;

/// For each parameter, the first function's that it always equals, or null.
using Origins = llvm::DenseMap<const Variable *, Variable *>;

Origins origins_in(const Cycle &cycle) {
  Origins origins;
  for (Variable *parameter : cycle.front()->parameters)
    origins[parameter] = parameter;
  VariableSet unchanged;
  for (const Function *function : cycle) {
    const VariableSet changed = changed_in(function->body);
    for (const Variable *parameter : function->parameters)
      if (changed.contains(parameter))
        origins[parameter] = nullptr;
      else
        unchanged.insert(parameter);
  }
  bool has_changed = true;
  const auto pass = [&](const Expr &argument, const Variable &parameter) {
    const bool is_handed_on =
        unchanged.contains(argument.variable) && same_type(argument.variable->type, parameter.type);
    if (is_handed_on && !origins.contains(argument.variable))
      return;  // until a later round knows more
    Variable *given = is_handed_on ? origins.lookup(argument.variable) : nullptr;
    const auto [known, is_new] = origins.try_emplace(&parameter, given);
    has_changed |= is_new || (known->second != given && std::exchange(known->second, nullptr));
  };
  while (std::exchange(has_changed, false))
    for (const Function *function : cycle)
      for_each_expr(function->body, [&](const Expr &expr) {
        if (llvm::is_contained(cycle, expr.function))
          for (const auto &[argument, parameter] :
               llvm::zip_equal(expr.operands, expr.function->parameters))
            pass(argument, *parameter);
      });
  return origins;
}

}  // namespace

void share_constant_parameters(const Cycle &cycle) {
  const Origins origins = origins_in(cycle);
  for (Function *function : cycle)
    for_each_expr(function->body, [&](Expr &expr) {
      if (Variable *origin = origins.lookup(expr.variable))
        expr.variable = origin;
      if (llvm::is_contained(cycle, expr.function))
        for (size_t i = expr.operands.size(); i-- > 0;)
          if (origins.lookup(expr.function->parameters[i]) != nullptr)
            expr.operands.erase(expr.operands.begin() + static_cast<std::ptrdiff_t>(i));
    });
  for (Function *function : cycle)
    std::erase_if(function->parameters,
                  [&](const Variable *each) { return origins.lookup(each) != nullptr; });
}

}  // namespace cutocl::passes::recursion
