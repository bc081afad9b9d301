// The macros with which the runtime tells a compiler more, or less, about a kernel's arguments.
#pragma once

#include "analysis/pointer_choices.h"
#include "ir/ir.h"
#include "module/description.h"

#include <llvm/ADT/StringMap.h>

namespace cutocl::emit {

class Hooks {
public:
  /// For output that has none.
  Hooks() = default;
  /// Points into the description, whose arguments say where a fact can be known.
  explicit Hooks(const module::Description &description);

  /// Makes the hooks vanish unless a host has defined them.
  [[nodiscard]] std::string defaults() const;
  /// The qualifier that goes before the name of a pointer that the kernel never writes through.
  [[nodiscard]] std::string qualifier(const ir::Function &function, size_t position) const;
  /// The statements that may assign to a parameter: to make an integer a constant, and to hide that
  /// all threads have the same address.
  [[nodiscard]] std::vector<std::string> assignments(const ir::Function &function,
                                                     size_t position) const;
  /// The body to print, in which each use of a shared variable, a table or a candidate of `choices`
  /// stands inside a hook.
  [[nodiscard]] ir::Block around_variables(const ir::Function &function,
                                           analysis::PointerChoices &choices) const;

private:
  [[nodiscard]] const module::Kernel *kernel_of(const ir::Function &function) const;
  [[nodiscard]] module::Argument argument_at(const ir::Function &function, size_t position) const;
  [[nodiscard]] bool may_be_address(const ir::Function &function, size_t position) const;

  llvm::StringMap<const module::Kernel *> kernels_;
};

}  // namespace cutocl::emit
