#include "emit/hooks.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::emit {

Hooks::Hooks(const module::Description &description) {
  for (const module::Kernel &kernel : description.kernels)
    if (llvm::any_of(kernel.arguments, module::may_have_hook))
      kernels_[kernel.name] = &kernel;
}

std::string Hooks::defaults() const {
  if (kernels_.empty())
    return "";
  return "// The runtime defines these when it rebuilds a kernel for the arguments that it gets.\n"
         "#ifndef CUTOCL_FIX\n"
         "#define CUTOCL_FIX(position, integer)\n"
         "#define CUTOCL_RESTRICT(position)\n"
         "#endif\n";
}

module::Argument Hooks::argument_at(const ir::Function &function, size_t position) const {
  const module::Kernel *kernel = function.is_kernel ? kernels_.lookup(function.name) : nullptr;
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

std::string Hooks::assignment(const ir::Function &function, size_t position) const {
  if (!argument_at(function, position).is_mode)
    return "";
  return "CUTOCL_FIX(" + std::to_string(position) + ", " + function.parameters[position]->name +
         ");";
}

}  // namespace cutocl::emit
