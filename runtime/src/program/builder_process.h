// A process that builds programs into the cache. Drivers compile one program at a time in each
// process, however many threads ask.
#pragma once

#include <sys/types.h>

#include "program/compiler.h"

namespace cutocl::runtime {

class BuilderProcess {
public:
  /// Waits until it has opened the device, or failed to.
  explicit BuilderProcess(const Device &device);
  BuilderProcess(const BuilderProcess &) = delete;
  ~BuilderProcess();

  [[nodiscard]] bool is_working() const { return is_working_; }
  /// Waits for the build. If the cache then lacks the program, its owner must build it.
  void build(const ProgramCache::Key &key);

private:
  pid_t process_ = 0;
  int socket_ = -1;
  bool is_working_ = false;
};

/// The other side: serves standard input until that is closed.
void serve_builds();

}  // namespace cutocl::runtime
