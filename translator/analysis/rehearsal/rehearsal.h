// Runs the first two warps of a kernel in lock-step, without its arguments or its data.
//
// Thread indices are exact, so it finds which threads really touch the same address, where a
// static comparison of index expressions could only say that they may. It guesses at each branch
// on unknown values and cuts loops short, so it shows plausible runs and proves nothing absent.
#pragma once

#include "analysis/meetings.h"
#include "analysis/rehearsal/lanes.h"

namespace cutocl::analysis {

inline constexpr unsigned kSquareSide = 8;

/// The assumptions behind one run.
struct Scenario {
  bool is_square = false;       // the threads are 8 by 8, not a row of 64
  bool is_row_only = true;      // the kernel reads no index but threadIdx.x
  bool is_whole_block = false;  // blockDim.x is 64, and not some unknown size
  bool prefers_else = false;    // where it has to guess
};

/// Runs that between them cover most of the kernel; none if it never reads threadIdx.
std::vector<Scenario> scenarios_for(ir::Function &kernel);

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

void rehearse(const ir::Function &kernel, const Scenario &scenario, const Meetings &meetings,
              Observer &observer);

}  // namespace cutocl::analysis
