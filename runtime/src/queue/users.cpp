// A stream that is still busy when it is asked gets a marker, which stands for its work until then.
#include "queue/users.h"

#include <algorithm>

namespace cutocl::runtime {

void Users::add(Stream &stream) {
  const auto known = std::ranges::find(users_, &stream, &User::stream);
  if (known == users_.end())
    users_.push_back({&stream});
  else
    known->has_later = true;
}

bool Users::prune() {
  bool has_any_ended = false;
  for (User &user : users_) {
    if (user.stream->is_idle()) {
      user = {user.stream, {}, false};
      has_any_ended = true;
    } else if (user.end && is_complete(user.end)) {
      user.end = {};
      has_any_ended = true;
    }
    if (!user.end && std::exchange(user.has_later, false))
      user.end = user.stream->mark();
  }
  std::erase_if(users_, [](const User &user) { return !user.end; });
  return has_any_ended;
}

bool Users::are_all_in(const Stream &stream) const {
  return std::ranges::all_of(users_, [&](const User &user) { return user.stream == &stream; });
}

}  // namespace cutocl::runtime
