#include "emit/offsets.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/rewriting.h"
#include "ir/walk.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::emit {
namespace {

/// Whether a macro of this name would also replace a vector's lanes, an attribute or a pragma.
bool is_also_syntax(const std::string &name) {
  return name.find_first_not_of("xyzw") == std::string::npos ||
         llvm::is_contained({"aligned", "always_inline", "convergent", "defined", "hi", "lo",
                             "may_alias", "noinline", "overloadable", "packed", "unroll"},
                            name);
}

}  // namespace

bool can_be_wrapped(const ir::Function &function) {
  const auto names_offset = [](const ir::Expr &expr) {
    return expr.builtin == ir::Builtin::BufferOfParameter;
  };
  return llvm::any_of(function.parameters, std::mem_fn(&ir::Variable::takes_offset)) &&
         ir::static_shared_bytes(function) == 0 && !is_also_syntax(function.name) &&
         !llvm::is_contained(function.attributes, "CUTOCL_ALIGNED_ARGUMENTS") &&
         !ir::any_expr(function.body, names_offset);
}

std::string wrapped_name(const ir::Function &kernel) { return "cutocl_wrapped_" + kernel.name; }

ir::Function wrapper_of(const ir::Function &kernel) {
  ir::Expr call = ir::procedure(ir::Builtin::OtherProcedure);
  call.text = wrapped_name(kernel);
  for (ir::Variable *parameter : kernel.parameters)
    call.operands.push_back(ir::use(*parameter));
  return {.name = kernel.name,
          .result = kernel.result,
          .parameters = kernel.parameters,
          .body = ir::list(ir::evaluate(std::move(call))),
          .is_kernel = true,
          .attributes = kernel.attributes};
}

}  // namespace cutocl::emit
