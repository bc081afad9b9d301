// Tells how finely a value may differ between the threads of a block, by the data and the choices
// that it is made of.
#pragma once

#include "analysis/syntax.h"

#include <llvm/ADT/DenseMap.h>

namespace cutocl::analysis {

enum class Spread : std::uint8_t { Block, Warp, Lane };

/// Unlike the analysis of uniformity it proves nothing: it shows what the author means to differ. A
/// load from one address counts as the same for all, and a row of the block as whole warps.
class Spreads {
public:
  explicit Spreads(const std::vector<ir::Function *> &functions);

  [[nodiscard]] Spread of(const ir::Expr &expr) const;

private:
  void add(const ir::Block &block, const ir::Function &function);
  void add(const ir::Expr &expr);
  /// Also counts the conditions that the assignment stands under, and the declaration does not.
  void assign(const void *holder, Spread spread);
  void raise(const void *holder, Spread spread);

  // A holder is a variable, with all that it points to in private memory, or a function's result.
  llvm::DenseMap<const void *, Spread> known_;
  llvm::DenseMap<const void *, size_t> depths_;
  llvm::DenseSet<const void *> written_;
  std::vector<Spread> conditions_;  // one for each open statement
  bool has_changed_ = true;
};

}  // namespace cutocl::analysis
