// Makes a device's context and streams, and synchronises with it.
#include "core/context.h"

#include <pthread.h>

#include <algorithm>

#include "core/runtime.h"

namespace cutocl::runtime {

Context::Context(const Device &device, int ordinal, ClContext handle)
    : device(device), ordinal(ordinal), handle(std::move(handle)), service_queue(make_queue()),
      pool(*this), staging(*this), programs(*this), variables(*this) {
  streams.emplace_back(*this, 0);
  if (is_logging())
    say(concat("device ", ordinal, " is '", device.name, "' of '", device.platform_name, "'"));
}

void Context::require_usable() const {
  require(!runtime().is_unloading, cudaErrorCudartUnloading);
  require(sticky_error == cudaSuccess, sticky_error);
}

ClQueue Context::make_queue(bool is_timed) const {
  const cl_command_queue_properties properties = is_timed ? CL_QUEUE_PROFILING_ENABLE : 0;
  return ClQueue(CUTOCL_MAKE(clCreateCommandQueue, handle, device.id, properties));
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
  printing.release();
  try {
    const Unlocked unlocked;
    blocking();
  } catch (Error &error) {
    if (error.code != cudaErrorMemoryAllocation) {
      sticky_error = error.code = cudaErrorLaunchFailure;
      error.message += concat(" on '", device.name,
                              "'; a kernel may have made a bad access, "
                              "which 'cutocl check' can find");
    }
    throw;
  }
}

void Context::settle() {
  runtime().memory.reclaim_all(*this);
  runtime().profile.collect();
  faults.check(*this);
  runtime().memory.report_conflict(*this);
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

}  // namespace cutocl::runtime
