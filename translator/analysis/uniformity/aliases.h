// What the uniformity analysis must know about memory that pointers lead to.
#pragma once

#include "analysis/syntax.h"

#include <llvm/ADT/EquivalenceClasses.h>

namespace cutocl::analysis {

class Aliases {
public:
  explicit Aliases(const ir::Module &module);

  /// Whether a private variable may change through a pointer that the analysis does not follow.
  [[nodiscard]] bool escapes(const ir::Variable &variable) const;
  /// Whether the parameter points to private memory and is only dereferenced, or handed on to a
  /// parameter of this kind. References and `this` usually are.
  [[nodiscard]] bool is_followed(const ir::Variable &parameter) const;
  /// Whether the buffer that holds a global lvalue is one that device code writes to.
  [[nodiscard]] bool may_be_written(const ir::Expr &lvalue) const;

private:
  using Origin = const void *;  // a Variable or a Field; null stands for all others

  void find_escapes(const ir::Expr &expr);
  void find_escapes_in_indices(const ir::Expr &lvalue);
  void find_escapes_in_call(const ir::Expr &call);
  void join_origins(const ir::Function &function);
  void join(Origin origin, const ir::Expr &pointer);
  void find_writes(const ir::Expr &expr);
  [[nodiscard]] Origin leader(Origin origin) const;

  ir::VariableSet parameters_;
  ir::VariableSet escaped_;
  llvm::EquivalenceClasses<Origin> buffers_;
  llvm::DenseSet<Origin> written_;
};

}  // namespace cutocl::analysis
