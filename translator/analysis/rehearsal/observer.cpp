#include "analysis/rehearsal/observer.h"

#include "analysis/syntax.h"

namespace cutocl::analysis {

using namespace ir;

bool is_watched(const Expr &lvalue) {
  const Space space = space_of(lvalue);
  return space == Space::Local || (space == Space::Global && lvalue.type->is_volatile);
}

}  // namespace cutocl::analysis
