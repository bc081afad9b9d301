// Polls, since a driver's callbacks may not call the driver.
#include "memory/watchman.h"

#include <algorithm>
#include <thread>

#include "base/ending.h"

namespace cutocl::runtime {
namespace {

using namespace std::chrono_literals;

constexpr auto kRound = 2ms;
/// Most suspects wait for nobody, so looking at their mirrors takes only this share of the time.
constexpr int kTimeBetweenExaminations = 50;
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

bool Watchman::relay(const Suspect &suspect) {
  const auto &flags = suspect.mirrors;
  std::vector<std::shared_ptr<Mirror>> data = lending_.mirrors();
  std::erase_if(data, [&](const auto &mirror) { return std::ranges::count(flags, mirror) > 0; });
  if (std::ranges::any_of(flags, &Mirror::has_news)) {
    std::ranges::for_each(data, &Mirror::fetch);
    std::ranges::for_each(flags, &Mirror::fetch);
    return true;
  }
  // Nothing tells in which order the host changed two words that the kernel may be watching.
  const auto changed = std::ranges::find_if_not(flags, &Mirror::is_sent);
  const std::optional<Mirror::Change> flag =
      changed != flags.end() ? (*changed)->lone_change() : std::nullopt;
  if (!flag || !std::ranges::all_of(
                   flags, [&](const auto &other) { return other == *changed || other->is_sent(); }))
    return false;
  std::ranges::for_each(data, &Mirror::deliver_all);
  (*changed)->deliver(*flag);
  return true;
}

const Suspect *Watchman::examine_suspects() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_examination_)
    return nullptr;
  std::erase_if(suspects_, [](const Suspect &suspect) { return is_complete(suspect.after); });
  for (Suspect &suspect : suspects_) {
    if (!is_complete(suspect.before))
      continue;
    // One that ends within a round costs nothing.
    if (!suspect.quiet_since || relay(suspect))
      suspect.quiet_since = now;
    // The second try is for a change that the host has only just made.
    if (now - *suspect.quiet_since > kLongestQuiet &&
        !std::ranges::all_of(suspect.mirrors, &Mirror::is_sent) && !relay(suspect) &&
        !is_complete(suspect.after))
      return &suspect;
  }
  const auto end = std::chrono::steady_clock::now();
  next_examination_ = end + kTimeBetweenExaminations * (end - now);
  return nullptr;
}

void Watchman::keep_watch() {
  std::unique_lock lock(mutex_);
  for (unsigned failures = 0;;) {
    woken_.wait(lock, [&] { return has_work_ && lockout() == cudaSuccess; });
    const Suspect *stuck = nullptr;
    try {
      stuck = examine_suspects();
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
                 "' cannot show a running kernel in which order this memory has changed; keep the "
                 "flag in an allocation of its own, or use memory from cudaMallocHost"));
    lock.unlock();
    if (stuck)  // no call can end the kernel, and the program may itself be waiting outside any
      std::exit(EXIT_FAILURE);
    std::this_thread::sleep_for(kRound);
    lock.lock();
  }
}

}  // namespace cutocl::runtime
