#include "program/build_notice.h"

#include <unistd.h>

#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <string>

namespace cutocl::runtime {
namespace {

constexpr int kQuietSeconds = 2;

void count_seconds(const std::stop_token &stop, const std::string &source_name) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any stopped;
  int seconds = 0;
  while (!stopped.wait_for(lock, stop, std::chrono::seconds(1),
                           [&] { return stop.stop_requested(); })) {
    if (++seconds == kQuietSeconds)
      std::fprintf(stderr, "cutocl: the driver is building kernels of '%s' ", source_name.c_str());
    if (seconds >= kQuietSeconds)
      std::fputc('.', stderr);
  }
  if (seconds >= kQuietSeconds)
    std::fprintf(stderr, " %d s\n", seconds);
}

}  // namespace

BuildNotice::BuildNotice(std::string_view source_name) {
  if (isatty(STDERR_FILENO) != 0)
    thread_ = std::jthread(count_seconds, std::string(source_name));
}

}  // namespace cutocl::runtime
