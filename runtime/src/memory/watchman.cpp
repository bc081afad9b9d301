// Polls, since a driver's callbacks may not call the driver.
#include "memory/watchman.h"

#include <algorithm>
#include <thread>

#include "base/ending.h"

namespace cutocl::runtime {
namespace {

using namespace std::chrono_literals;

constexpr auto kRound = 2ms;
constexpr unsigned kRoundsPerExamination = 200;
/// After so many in a row the device is lost, which the program's next wait reports.
constexpr unsigned kMostFailures = 10;
/// How long a kernel may change nothing while the host's changes cannot reach it.
constexpr auto kLongestQuiet = 4s;

}  // namespace

void Watchman::wake() {
  if (!has_thread_)
    std::thread([this] { keep_watch(); }).detach();
  has_thread_ = true;
  if (!std::exchange(has_work_, true))
    woken_.notify_one();
}

void Watchman::watch(Suspect suspect) {
  while (!suspects_.empty() && is_complete(suspects_.front().after))
    suspects_.pop_front();
  suspects_.push_back(std::move(suspect));
  wake();
}

const Suspect *Watchman::examine_suspects() {
  std::erase_if(suspects_, [](const Suspect &suspect) { return is_complete(suspect.after); });
  const auto now = std::chrono::steady_clock::now();
  for (Suspect &suspect : suspects_) {
    if (!is_complete(suspect.before))
      continue;
    // The host may be waiting for a word from the kernel before it answers.
    if (!suspect.quiet_since || std::ranges::count_if(suspect.mirrors, &Mirror::fetch) > 0)
      suspect.quiet_since = now;
    if (now - *suspect.quiet_since > kLongestQuiet &&
        !std::ranges::all_of(suspect.mirrors, &Mirror::is_sent) && !is_complete(suspect.after))
      return &suspect;
  }
  return nullptr;
}

void Watchman::keep_watch() {
  std::unique_lock lock(mutex_);
  for (unsigned round = 1, failures = 0;; ++round) {
    woken_.wait(lock, [&] { return has_work_ && lockout() == cudaSuccess; });
    const Suspect *stuck = nullptr;
    try {
      stuck = round % kRoundsPerExamination == 0 ? examine_suspects() : nullptr;
      has_work_ = lending_.publish_overdue() || !suspects_.empty();
      failures = 0;
    } catch (const Error &error) {
      if (failures++ == 0 && !error.message.empty())
        say(error.message);
      has_work_ = failures < kMostFailures;
      suspects_.clear();
    } catch (const std::bad_alloc &) {  // the next round tries again
    }
    if (stuck)
      say(concat("'", stuck->kernel, "' seems to wait for the host, but '", stuck->device,
                 "' cannot show this memory's changes to a running kernel; split the kernel there, "
                 "or use memory from cudaMallocHost"));
    lock.unlock();
    if (stuck)  // no call can end the kernel, and the program may itself be waiting outside any
      std::exit(EXIT_FAILURE);
    std::this_thread::sleep_for(kRound);
    lock.lock();
  }
}

}  // namespace cutocl::runtime
