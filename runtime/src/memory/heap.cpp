// Follows what the device's streams may do to the host's memory.
#include "memory/heap.h"

namespace cutocl::runtime {

bool Heap::may_write_to_host() {
  for (Stream &stream : streams)
    if (stream.take_write_to_host())
      host_writers_.add(stream);
  host_writers_.prune();
  return !host_writers_.empty();
}

Refresh *Heap::open_refresh(const Stream &stream) const {
  const bool is_open = stream.number < refreshes_.size() &&
                       refreshes_[stream.number].host_epoch == stream.host_epoch();
  return is_open ? refreshes_[stream.number].task.get() : nullptr;
}

void Heap::note_refresh(const Stream &stream, std::shared_ptr<Refresh> refresh) {
  refreshes_.resize(streams.size());
  refreshes_[stream.number] = {std::move(refresh), stream.host_epoch()};
}

}  // namespace cutocl::runtime
