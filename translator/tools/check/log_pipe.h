// Collects what the simulator and the runtime write, in the order in which they write it.
#pragma once

#include <string>
#include <thread>

namespace cutocl::tools {

/// A named pipe. A file would not do: Oclgrind empties its log for each new context, and a full
/// disk would hide its reports.
class LogPipe {
public:
  explicit LogPipe(const std::string &path);
  ~LogPipe();
  LogPipe(const LogPipe &) = delete;
  LogPipe &operator=(const LogPipe &) = delete;

  /// All that was written, once the other writers are done.
  const std::string &finish();

private:
  int read_end_ = -1;
  int write_end_ = -1;  // keeps the reader waiting while no other writer has the pipe open
  std::string text_;
  std::thread reader_;
};

}  // namespace cutocl::tools
