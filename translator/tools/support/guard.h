// Keeps a command's failures orderly: exceptions become messages and statuses, deep input has stack
// to spare, and one source's crash spares the others.
#pragma once

#include "tools/support/emergency.h"
#include "tools/support/process.h"

#include <functional>
#include <optional>
#include <string>

namespace cutocl::tools {

/// Returns the status of `body`, or prints what it throws and returns the status for that.
int report_failures(const char *program, const std::function<int()> &body);

/// The body of main(). `command` gets the arguments after the program's name.
int guarded_main(const char *program, int argc, char **argv,
                 const std::function<int(const Command &)> &command);

/// Does `work(0)` to `work(count - 1)`, each in a process of its own and `jobs` at a time, so that
/// one crash loses one result. `done` runs in this process; after a crash it gets no text.
/// A worker that runs out of memory or disk ends them all, with a Failure.
void for_each_isolated(
    std::size_t count, unsigned jobs, const std::function<std::string(std::size_t)> &work,
    const std::function<void(std::size_t, const std::optional<std::string> &)> &done);

}  // namespace cutocl::tools
