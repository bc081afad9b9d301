// Work that is about to finish gets a moment to do so. After that the process ends around a driver
// that is still busy: every exit handler runs, but the driver can neither crash nor stall them.
#include "base/ending.h"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "base/patience.h"
#include "base/thread_state.h"

namespace cutocl::runtime {
namespace {

using namespace std::chrono_literals;

constexpr auto kLongestDriverShutdown = 1s;

std::atomic<cudaError_t> lockout_code = cudaSuccess;
std::atomic<bool> has_driver_started = false, has_exit_begun = false, is_driver_busy = false;
std::atomic<int> threads_in_driver = 0, exit_status = 0, shutdown_stage = 0;
std::atomic<pid_t> exiting_thread = 0;
ExitSteps exit_steps;

/// The driver's threads go on while its static objects are destroyed.
void halt_threads_that_crash() {
  struct sigaction action = {};
  action.sa_flags = SA_NODEFER;
  action.sa_handler = [](int signal) {
    while (gettid() != exiting_thread)
      pause();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  };
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGABRT, SIGFPE, SIGTRAP})
    sigaction(signal, &action, nullptr);
}

/// The exit may come from a signal handler or the driver in the middle of a call, or from a thread
/// on which a stream depends. The runtime cannot be used again then.
bool can_use_runtime() {
  const ThreadState &thread = this_thread();
  const bool is_programs_own = thread.has_called || gettid() == getpid();
  return lockout() == cudaSuccess && is_programs_own && !thread.is_in_call &&
         !thread.runs_host_functions &&
         becomes_true(kGraceAtExit, [] { return exit_steps.mutex().try_lock(); });
}

void settle_before_exit(bool is_last) {
  has_exit_begun = true;
  exiting_thread = gettid();
  if (can_use_runtime()) {
    const std::lock_guard lock(exit_steps.mutex(), std::adopt_lock);
    // Work that has had its moment gets no second one.
    is_driver_busy = is_driver_busy || !exit_steps.wind_down() || threads_in_driver > 0;
    if (is_last) {
      exit_steps.close();
      lockout_code = cudaErrorCudartUnloading;
    }
  } else if (has_driver_started) {
    lockout_code = cudaErrorCudartUnloading;
    is_driver_busy = true;
  }
  if (is_driver_busy)
    halt_threads_that_crash();
}

void begin_exit() {
  if (!has_exit_begun)
    settle_before_exit(/*is_last=*/false);
}

/// Ends the process unless it soon reaches the next stage of its shutdown.
void limit_shutdown_stage() {
  const int stage = ++shutdown_stage;
  if (!is_driver_busy)
    return;
  std::fflush(nullptr);
  try {
    std::thread([stage] {
      std::this_thread::sleep_for(kLongestDriverShutdown);
      if (shutdown_stage == stage)
        _exit(exit_status);
    }).detach();
  } catch (const std::system_error &) {
    _exit(exit_status);
  }
}

/// The driver's libraries are finalised next.
__attribute__((destructor)) void limit_unloading() { limit_shutdown_stage(); }

}  // namespace

cudaError_t lockout() { return lockout_code.load(std::memory_order_relaxed); }

bool is_exiting() { return has_exit_begun; }

bool is_leaving_work() { return is_driver_busy; }

void take_steps_at_exit(const ExitSteps &steps) {
  exit_steps = steps;
  // PoCL compiles in the background, with static objects that are destroyed before any exit handler
  // of ours runs. Only the main thread's thread-local objects are destroyed earlier still.
  struct Guard {
    ~Guard() { begin_exit(); }
  };
  static thread_local const Guard guard;
}

void before_driver_starts() {
  if (has_driver_started.exchange(true))
    return;
  pthread_atfork(nullptr, nullptr, [] { lockout_code = cudaErrorInitializationError; });
  std::atexit([] { ++shutdown_stage; });
}

void after_driver_starts() {
  on_exit(
      [](int status, void * /*argument*/) {
        exit_status = status;
        settle_before_exit(/*is_last=*/true);
        limit_shutdown_stage();
      },
      nullptr);
}

void expect_exit_from_driver() { std::atexit(begin_exit); }

DriverAtWork::DriverAtWork() { ++threads_in_driver; }

DriverAtWork::~DriverAtWork() { --threads_in_driver; }

}  // namespace cutocl::runtime
