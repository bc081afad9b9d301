#include "passes/readable/drop_casts.h"

#include "ir/build.h"
#include "ir/walk.h"

namespace cutocl::passes {
namespace {

using namespace ir;

bool converts_integer(const Expr &expr) {
  return expr.kind == ExprKind::Cast && is_integer(expr.type) && !is_bool(expr.type) &&
         is_integer(expr.operands[0].type);
}

/// Whether the cast keeps the value, or at least all the bits that a value of `outer` has.
bool keeps_enough(const Expr &cast, const TypeRef &outer) {
  const TypeRef &from = cast.operands[0].type;
  return size_of(cast.type) >= size_of(outer) ||
         (size_of(cast.type) > size_of(from) && (is_signed(cast.type) || !is_signed(from)));
}

}  // namespace

void drop_casts(Module &module, Context & /*context*/) {
  for (Function *function : call_order(kernels(module)))
    for_each_expr(function->body, [](Expr &expr) {
      if (!converts_integer(expr) || !converts_integer(expr.operands[0]) ||
          !keeps_enough(expr.operands[0], expr.type))
        return;
      Expr value = std::move(expr.operands[0].operands[0]);
      expr = expr.is_implicit ? implicit_cast(std::move(value), expr.type)
                              : cast(std::move(value), expr.type);
    });
}

}  // namespace cutocl::passes
