// Makes a crash unlikely, with stack to spare, and traceable, with the line that was being worked
// on.
#pragma once

#include "diagnostics/location.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/PrettyStackTrace.h>

namespace cutocl {

/// Runs `work`, which must not throw, on a stack that is as large as the system allows, and whose
/// overflow a signal handler can survive.
void run_on_large_stack(llvm::function_ref<void()> work);

/// Whether a fault at `address` is the overflow of this thread's stack, for which memory was short.
bool has_overrun_short_stack(const void *address);

/// While this lives, a crash on its thread is put down to whatever `place` then holds.
class Whereabouts final : public llvm::PrettyStackTraceEntry {
public:
  explicit Whereabouts(const Location &place) : place_(place) {}
  void print(llvm::raw_ostream &stream) const override;

private:
  const Location &place_;
};

/// "FILE:LINE:COLUMN" for this thread, from a Whereabouts or from Clang; empty if neither knows.
std::string place_of_crash();

}  // namespace cutocl
