// The thread spins between errands, since waking it costs more than a launch.
#include "queue/courier.h"

#include <sched.h>

#include "base/ending.h"

namespace cutocl::runtime {
namespace {

/// Handing the driver's data to another core and back costs about as much as a launch.
constexpr unsigned kLaunchesOfBurst = 8;
constexpr std::chrono::microseconds kLongestSpin(100);
constexpr int kLeastCores = 4;

/// Leaves the core's other hardware thread its share.
void relax() {
#ifdef __x86_64__
  __builtin_ia32_pause();
#endif
}

/// An MPI rank, say, may have fewer than the machine.
int own_cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

}  // namespace

Courier::Mode Courier::choose_mode(const Device &device) {
  constexpr const char *kSetting = "CUTOCL_COURIER";
  if (environment(kSetting) == "eager")
    return Mode::Eager;
  const bool has_room = !environment(kSetting).empty() || own_cores() >= kLeastCores;
  return is_on_for_gpus(kSetting, device) && has_room ? Mode::InBursts : Mode::Off;
}

Courier::Courier(const Device &device) : mode_(choose_mode(device)) {}

Courier::~Courier() {
  state_ = State::Ending;
  state_.notify_one();
  if (thread_.joinable())
    thread_.join();
}

void Courier::wake() try {
  if (mode_ == Mode::Off)
    return;
  state_ = State::Waking;
  if (thread_.joinable())
    state_.notify_one();
  else
    thread_ = std::thread(&Courier::serve, this);
} catch (const std::system_error &) {
  mode_ = Mode::Off;
}

Errand &Courier::next(cl_command_queue queue, cl_kernel kernel) {
  await(kMostErrands - 1);
  Errand &errand = errands_[posted_ % kMostErrands];
  errand.begin(queue, kernel);
  return errand;
}

Errand *Courier::open(cl_command_queue queue, cl_kernel kernel) {
  if (mode_ == Mode::Off || is_exiting() || (mode_ != Mode::Eager && ++burst_ < kLaunchesOfBurst))
    return nullptr;
  if (state_ == State::Asleep) {
    burst_ = 0;  // launches that are far apart must not wake it each time
    wake();
  }
  if (state_ != State::Awake && mode_ != Mode::Eager)
    return nullptr;
  if (is_logging())
    say("the courier takes a launch");
  return &next(queue, kernel);
}

void Courier::post() {
  ++posted_;
  has_posted_ = true;
  if (state_ == State::Asleep)  // it may have missed this one
    await(0);
}

bool Courier::post_flush(cl_command_queue queue) {
  if (!has_posted_)
    return false;
  next(queue, nullptr);
  post();
  return true;
}

void Courier::await(size_t most) {
  constexpr unsigned kSpinsBeforeYield = 4096;
  for (unsigned spins = 0; posted_ - done_ > most; ++spins)
    if (!run_errands())
      spins < kSpinsBeforeYield ? relax() : std::this_thread::yield();
}

bool Courier::run_errands() {
  if (done_ == posted_ || is_running_.test() || is_running_.test_and_set())
    return false;
  for (; done_ != posted_; ++done_)
    if (const cl_int status = errands_[done_ % kMostErrands].run()) {
      cl_int none = CL_SUCCESS;
      failure_.compare_exchange_strong(none, status);
    }
  is_running_.clear();
  return true;
}

void Courier::serve() {
  using Clock = std::chrono::steady_clock;
  const auto change = [&](State from, State to) {
    return state_.compare_exchange_strong(from, to);
  };
  while (change(State::Waking, State::Awake)) {
    for (Clock::time_point last = Clock::now(); Clock::now() - last < kLongestSpin; relax())
      if (run_errands())
        last = Clock::now();
    change(State::Awake, State::Asleep);
    run_errands();
    state_.wait(State::Asleep);
  }
}

}  // namespace cutocl::runtime
