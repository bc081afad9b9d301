// The macros with which the runtime tells a compiler what it knows of a kernel's arguments.
#pragma once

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
  /// The statement that may make an integer parameter a constant, by assigning to it.
  [[nodiscard]] std::string assignment(const ir::Function &function, size_t position) const;

private:
  [[nodiscard]] module::Argument argument_at(const ir::Function &function, size_t position) const;

  llvm::StringMap<const module::Kernel *> kernels_;  // only those with a hook
};

}  // namespace cutocl::emit
