// Tells how finely a value may differ between the threads of a block, by the data that it is made
// of.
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
  bool raise(const void *holder, Spread spread);

  llvm::DenseMap<const void *, Spread> known_;  // of variables, and of functions' results
};

}  // namespace cutocl::analysis
