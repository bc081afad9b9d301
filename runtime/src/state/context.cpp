// Makes a device's context and streams, and synchronises with it.
#include "state/context.h"

#include <pthread.h>

#include <algorithm>

#include "state/runtime.h"

namespace cutocl::runtime {

Context::Context(const Device &device, int ordinal, ClContext handle)
    : DeviceContext(device, std::move(handle)), ordinal(ordinal), pool(*this), staging(*this),
      programs(*this), variables(*this), sharing(*this) {
  streams.emplace_back(*this, 0);
  if (is_logging())
    say(concat("device ", ordinal, " is '", device.name, "' of '", device.platform_name, "'"));
}

void Context::require_usable() const {
  require(!is_unloading(), cudaErrorCudartUnloading);
  require(sticky_error == cudaSuccess, sticky_error);
}

Stream &Context::make_stream(unsigned flags) {
  const auto is_spare = [](Stream &stream) { return stream.is_destroyed && stream.is_idle(); };
  const auto spare = std::ranges::find_if(streams, is_spare);
  Stream &stream = spare != streams.end() ? *spare : streams.emplace_back(*this, streams.size());
  stream.is_destroyed = false;
  stream.flags = flags;
  return stream;
}

Stream &Context::per_thread_stream() {
  // The ids of ended threads are used again, which bounds the number of these streams.
  Stream *&stream = per_thread_streams_[pthread_self()];
  if (!stream)
    stream = &make_stream(cudaStreamDefault);
  return *stream;
}

void Context::wait(const std::function<void()> &blocking) {
  // The stream that it waits for may be waiting for it.
  require(!this_thread().runs_host_functions, cudaErrorNotPermitted);
  printing.release();
  try {
    const Unlocked unlocked;
    blocking();
  } catch (Error &error) {
    if (has_real_traps(device))
      check_faults();
    if (error.code != cudaErrorMemoryAllocation) {
      sticky_error = error.code = cudaErrorLaunchFailure;
      error.message += concat(" on '", device.name,
                              "'; a kernel may have made a bad access, "
                              "which 'cutocl check' can find");
    }
    throw;
  }
}

void Context::await(const ClEvent &event) {
  wait([&] { check("clWaitForEvents", faults->await(event)); });
  report_fault();
}

bool Context::has_ended(cl_event event) {
  printing.release();
  report_fault();
  try {
    return is_complete(event);
  } catch (const Error &) {
    if (has_real_traps(device))
      check_faults();
    throw;
  }
}

bool Context::has_pending_functions() const {
  return std::ranges::any_of(streams, &Stream::has_pending_functions);
}

void Context::report_fault() {
  if (faults->known() == cudaSuccess)
    return;
  require(sticky_error == cudaSuccess, sticky_error);  // a fault is described once
  sticky_error = faults->known();
  printing.printer()();
  runtime().lending.publish_after_fault(*this);
  faults->report(device.name);
}

void Context::check_faults() {
  faults->poll();
  report_fault();
}

void Context::collect() {
  if (faults->is_watching()) {
    const bool is_idle = std::ranges::all_of(streams, &Stream::is_idle);
    check_faults();
    std::ranges::for_each(streams, &Stream::note_faults_checked);
    if (is_idle)
      faults->stop_watching();
  }
  runtime().lending.publish_now();
  runtime().profile.collect();
  report_sharing_error();
}

void Context::settle() {
  printing.print();
  collect();
}

void Context::synchronize() {
  // By index, because other threads may add streams during a wait.
  for (size_t i = 0, count = streams.size(); i < count; ++i)
    streams[i].finish();
  settle();
}

void Context::drain() noexcept {
  const auto attempt = [](const auto &step) {
    try {
      step();
    } catch (const Error &error) {
      if (!error.message.empty())
        say(error.message);
    }
  };
  for (size_t i = 0; i < streams.size(); ++i)
    attempt([&] { streams[i].finish(); });
  if (sticky_error == cudaSuccess)
    attempt([&] { settle(); });
  programs.specialiser.finish();
}

bool Context::may_still_run() {
  return faults->known() != cudaSuccess && !has_real_traps(device) &&
         std::ranges::any_of(streams, &Stream::may_still_run);
}

bool Context::is_at_rest() noexcept try {
  return std::ranges::all_of(streams, &Stream::is_idle);
} catch (const Error &error) {
  if (!error.message.empty())
    say(error.message);
  return true;
}

}  // namespace cutocl::runtime
