// Sorts converged code into what each thread runs and what its work-item runs once.
#pragma once

#include "passes/derived/values.h"

namespace cutocl::passes::derived {

/// A *region* is run by each of a work-item's threads in turn, from its start to its end.
struct Piece {
  ir::Block statements;
  bool is_region = false;
};

struct Partition {
  std::vector<Piece> pieces;
  ir::Block declarations;  // to precede the pieces
};

/// No goto leaves or enters a region of the result. Empty if the author's gotos prevent that.
std::optional<Partition> partition(ir::Module &module, ir::Block flat, const Jumps &jumps,
                                   const Common &common);

}  // namespace cutocl::passes::derived
