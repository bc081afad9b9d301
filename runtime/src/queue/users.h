// Tells when the commands that use a piece of memory have ended, at no cost to their launches.
#pragma once

#include <vector>

#include "queue/stream.h"

namespace cutocl::runtime {

class Users {
public:
  /// Call as a command that uses the memory is queued.
  void add(Stream &stream);
  /// Forgets those that have ended. Returns whether there were any.
  bool prune();

  bool empty() const { return users_.empty(); }
  bool are_all_in(const Stream &stream) const;

private:
  struct User {
    Stream *stream;
    ClEvent end;            // of the commands before the last prune()
    bool has_later = true;  // commands since then
  };

  std::vector<User> users_;
};

}  // namespace cutocl::runtime
