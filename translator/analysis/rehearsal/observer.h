// What a rehearsal tells the one who watches it.
#pragma once

#include "analysis/rehearsal/lanes.h"

namespace cutocl::analysis {

enum class AccessKind : std::uint8_t { Read, Write, Atomic };

/// Whether threads may rely on lock-step for it: it is shared, or global and volatile.
bool is_watched(const ir::Expr &lvalue);

/// The threads in `lanes` use watched memory. Its object may be a pointer to global memory.
struct Access {
  AccessKind kind = AccessKind::Read;
  const ir::Expr *expr = nullptr;  // the lvalue, or the atomic operation
  Values address;
  std::uint64_t size = 0;
  Lanes lanes = 0;
  bool is_volatile = false;
  bool is_global = false;
  bool is_doubtful = false;    // which threads get here depends on unknown values
  bool values_differ = false;  // the lanes of a warp write different values
};

class Observer {
public:
  virtual ~Observer() = default;
  virtual void enter(const ir::Stmt & /*stmt*/, Lanes /*active*/) {}
  virtual void leave() {}
  // NOLINTNEXTLINE(performance-unnecessary-value-param): overriders change and keep their copy
  virtual void access(Access /*access*/) {}
  virtual void meet() {}
  /// Some threads take each arm of an `if`.
  virtual void part(const ir::Function &, const ir::Stmt &, Lanes /*taken*/, Lanes /*not_taken*/) {}
};

}  // namespace cutocl::analysis
