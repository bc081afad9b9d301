#include "emit/hooks.h"

#include "ir/walk.h"

namespace cutocl::emit {

Hooks::Hooks(const module::Description &description) {
  for (const module::Kernel &kernel : description.kernels)
    kernels_[kernel.name] = &kernel;
}

std::string Hooks::defaults() const {
  if (kernels_.empty())
    return "";
  return "// The runtime defines these when it rebuilds a kernel for the arguments that it gets.\n"
         "#ifndef CUTOCL_FIX\n"
         "#define CUTOCL_FIX(position, integer)\n"
         "#define CUTOCL_RESTRICT(position)\n"
         "#endif\n"
         "// And these for a driver that must not know which addresses all threads share.\n"
         "#ifndef CUTOCL_VARY\n"
         "#define CUTOCL_VARY(address)\n"
         "#define CUTOCL_VARIED(variable) variable\n"
         "#endif\n"
         "// And this for one that overlooks what a pointer shares with a private variable.\n"
         "#ifndef CUTOCL_ALIASED\n"
         "#define CUTOCL_ALIASED(variable) variable\n"
         "#endif\n";
}

const module::Kernel *Hooks::kernel_of(const ir::Function &function) const {
  return function.is_kernel ? kernels_.lookup(function.name) : nullptr;
}

module::Argument Hooks::argument_at(const ir::Function &function, size_t position) const {
  const module::Kernel *kernel = kernel_of(function);
  // A derived form has more parameters, after these.
  return kernel != nullptr && position < kernel->arguments.size() ? kernel->arguments[position]
                                                                  : module::Argument();
}

std::string Hooks::qualifier(const ir::Function &function, size_t position) const {
  if (!argument_at(function, position).is_read_only ||
      function.parameters[position]->type->is_restrict)
    return "";
  return "CUTOCL_RESTRICT(" + std::to_string(position) + ") ";
}

bool Hooks::may_be_address(const ir::Function &function, size_t position) const {
  const module::Kernel *kernel = kernel_of(function);
  const ir::TypeRef &type = function.parameters[position]->type;
  return kernel != nullptr &&
         (is_pointer(type) || (kernel->follows_stored_pointers && is_integer(type) &&
                               position < kernel->arguments.size() && size_of(type) == 8));
}

std::vector<std::string> Hooks::assignments(const ir::Function &function, size_t position) const {
  const std::string &name = function.parameters[position]->name;
  std::vector<std::string> statements;
  if (argument_at(function, position).is_mode)
    statements.push_back("CUTOCL_FIX(" + std::to_string(position) + ", " + name + ");");
  if (may_be_address(function, position))
    statements.push_back("CUTOCL_VARY(" + name + ");");
  return statements;
}

ir::Block Hooks::around_variables(const ir::Function &function,
                                  analysis::PointerChoices &choices) const {
  ir::Block body = function.body;
  if (kernels_.empty())
    return body;
  const ir::VariableSet aliased = choices.candidates_in(function);
  ir::for_each_expr(body, [&](ir::Expr &expr) {
    if (expr.kind != ir::ExprKind::Variable)
      return;
    const ir::Storage storage = expr.variable->storage;
    const bool is_varied = storage == ir::Storage::Shared || storage == ir::Storage::Table;
    if (is_varied || aliased.contains(expr.variable)) {
      expr.kind = ir::ExprKind::Verbatim;
      expr.text = (is_varied ? "CUTOCL_VARIED(" : "CUTOCL_ALIASED(") + expr.variable->name + ")";
    }
  });
  return body;
}

}  // namespace cutocl::emit
