// Makes streams, uses destroyed ones again, and asks them all at once.
#include "queue/streams.h"

#include <pthread.h>

#include <algorithm>

namespace cutocl::runtime {

Streams::Streams(const DeviceContext &context, Monitor &monitor, Profile &profile)
    : context(context), monitor(monitor), printing(monitor.output), profile_(profile) {
  add();
}

Stream &Streams::make(unsigned flags) {
  const auto is_spare = [](Stream &stream) { return stream.is_destroyed && stream.is_idle(); };
  const auto spare = std::ranges::find_if(all_, is_spare);
  Stream &stream = spare != all_.end() ? *spare : add();
  stream.is_destroyed = false;
  stream.flags = flags;
  stream.id = 0;
  stream.attributes.clear();
  return stream;
}

Stream &Streams::per_thread() {
  // The ids of ended threads are used again, which bounds the number of these streams.
  Stream *&stream = per_thread_[pthread_self()];
  if (!stream)
    stream = &make(cudaStreamDefault);
  return *stream;
}

bool Streams::are_idle() { return std::ranges::all_of(all_, &Stream::is_idle); }

bool Streams::are_known_idle() const {
  return std::ranges::all_of(all_, [](const Stream &each) { return each.in_flight() == 0; });
}

bool Streams::has_pending_functions() const {
  return std::ranges::any_of(all_, &Stream::has_pending_functions);
}

bool Streams::has_pending_children() const {
  return std::ranges::any_of(all_, &Stream::has_pending_children);
}

void Streams::finish_children() {
  while (has_pending_children())
    std::ranges::find_if(all_, &Stream::has_pending_children)->finish();
}

void Streams::check_faults() {
  if (!monitor.faults->is_watching())
    return;
  const bool were_idle = are_idle();
  monitor.check_faults();
  std::ranges::for_each(all_, &Stream::note_faults_checked);
  if (were_idle)
    monitor.faults->stop_watching();
}

bool Streams::may_still_run() {
  return monitor.faults->known() != cudaSuccess && !context.device.quirks.has_real_traps &&
         std::ranges::any_of(all_, &Stream::may_still_run);
}

}  // namespace cutocl::runtime
