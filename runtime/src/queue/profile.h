// Records kernel and copy times, and writes them as the Chrome trace that CUTOCL_PROFILE names.
#pragma once

#include <deque>

#include "base/opencl.h"

namespace cutocl::runtime {

class Profile {
public:
  bool is_wanted() const { return !path_.empty(); }
  /// Where the next command should put its event; null when no trace is wanted.
  cl_event *track(int device, unsigned stream, const char *category, std::string_view name) {
    return path_.empty() || is_paused ? nullptr : add(device, stream, category, name);
  }
  /// Takes the times of the commands that have ended, and lets their events go.
  void collect();
  void write();

  bool is_paused = false;

private:
  struct Command {
    std::string fields;  // the JSON that does not depend on its times
    ClEvent event;
  };

  cl_event *add(int device, unsigned stream, const char *category, std::string_view name);

  const std::string path_{environment("CUTOCL_PROFILE")};
  std::deque<Command> pending_;
  std::string entries_;
  cl_ulong origin_ = 0;
};

}  // namespace cutocl::runtime
