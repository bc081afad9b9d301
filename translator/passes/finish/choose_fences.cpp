#include "passes/finish/choose_fences.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/walk.h"

namespace cutocl::passes {

void choose_fences(ir::Module &module, Context & /*context*/) {
  const ir::TypeRef flags = ir::scalar_type(ir::TypeKind::UInt);
  for (const auto &function : module.functions)
    ir::for_each_expr(function->body, [&](ir::Expr &expr) {
      if (expr.builtin == ir::Builtin::Barrier && expr.operands.empty())
        expr.operands.push_back(ir::binary(ir::Op::BitOr,
                                           ir::verbatim("CLK_LOCAL_MEM_FENCE", flags),
                                           ir::verbatim("CLK_GLOBAL_MEM_FENCE", flags)));
    });
}

}  // namespace cutocl::passes
