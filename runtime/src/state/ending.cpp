// Work that is about to finish gets a moment to do so. After that the process ends around a driver
// that is still busy: every exit handler runs, but the driver can neither crash nor stall them.
#include "state/ending.h"

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "device/early_start.h"
#include "state/runtime.h"

namespace cutocl::runtime {
namespace {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

constexpr auto kGrace = 250ms;
/// For kernels whose output or times are wanted. A CPU's driver may first have to compile them.
constexpr auto kGraceForOutput = 3s;
constexpr auto kLongestDriverShutdown = 1s;

std::atomic<cudaError_t> lockout_code = cudaSuccess;
std::atomic<bool> has_driver_started = false, has_exit_begun = false, is_driver_busy = false;
std::atomic<int> threads_in_driver = 0, exit_status = 0, shutdown_stage = 0;
std::atomic<pid_t> exiting_thread = 0;

template <class Test> bool becomes_true(steady_clock::duration patience, const Test &test) {
  const auto deadline = steady_clock::now() + patience;
  while (!test()) {
    if (steady_clock::now() > deadline)
      return false;
    std::this_thread::sleep_for(100us);
  }
  return true;
}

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

/// Lets the devices finish if they soon will, and reports what their kernels left.
bool wind_down(Runtime &state) {
  take_early_start();  // the driver must not be starting while it is unloaded
  bool is_done = true;
  for (const std::unique_ptr<Context> &context : state.contexts())
    if (context) {
      const bool has_output = context->printing.is_pending() || state.profile.is_wanted();
      const bool is_idle =
          becomes_true(has_output ? kGraceForOutput : steady_clock::duration(kGrace),
                       [&] { return context->is_at_rest(); });
      is_idle ? context->drain() : context->programs.specialiser.finish();
      is_done &= is_idle;
    }
  return is_done;
}

/// The exit may come from a signal handler or the driver in the middle of a call, or from a thread
/// on which a stream depends. The runtime cannot be used again then.
bool can_use_runtime() {
  const ThreadState &thread = this_thread();
  const bool is_programs_own = thread.has_called || gettid() == getpid();
  return lockout() == cudaSuccess && is_programs_own && !thread.is_in_call &&
         !thread.runs_host_functions &&
         becomes_true(kGrace, [] { return runtime().mutex.try_lock(); });
}

void settle_before_exit(bool is_last) {
  has_exit_begun = true;
  exiting_thread = gettid();
  if (can_use_runtime()) {
    const std::lock_guard lock(runtime().mutex, std::adopt_lock);
    // Work that has had its moment gets no second one.
    is_driver_busy = is_driver_busy || !wind_down(runtime()) || threads_in_driver > 0;
    if (is_last) {
      runtime().profile.write();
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

/// PoCL compiles in the background, with static objects that are destroyed before any exit handler
/// of ours runs. Only the main thread's thread-local objects are destroyed earlier still.
__attribute__((constructor)) void begin_exit_before_static_destructors() {
  struct Guard {
    ~Guard() { begin_exit(); }
  };
  static thread_local const Guard guard;
}

/// The driver's libraries are finalised next.
__attribute__((destructor)) void limit_unloading() { limit_shutdown_stage(); }

}  // namespace

cudaError_t lockout() { return lockout_code.load(std::memory_order_relaxed); }

bool is_exiting() { return has_exit_begun; }

bool is_leaving_work() { return is_driver_busy; }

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
