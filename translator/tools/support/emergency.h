// Ends the process in good order when it crashes or its memory runs out: with a message, with the
// status 1, and with no temporary file left.
#pragma once

#include <string>

namespace cutocl::tools {

/// The status by which a worker tells its parent that the machine failed it, and has said so.
inline constexpr int kWorkerExhausted = 75;

/// Names the program in messages, and sets aside the memory that clearing up takes.
void prepare_for_emergencies(const char *program);

/// From now on, running out of memory ends this process with `kWorkerExhausted`.
void become_worker();

/// For a failure of the machine where nothing may be thrown, as in a call from Clang.
[[noreturn]] void end_exhausted(const char *cause);
[[noreturn]] void end_for_want_of_memory();

/// Until this object goes, a crash names its line, or else `source`.
class CrashNotice {
public:
  explicit CrashNotice(std::string source);
  ~CrashNotice();
  CrashNotice(const CrashNotice &) = delete;
  CrashNotice &operator=(const CrashNotice &) = delete;

private:
  std::string source_;
};

}  // namespace cutocl::tools
