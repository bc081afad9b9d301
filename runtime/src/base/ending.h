// Lets the process end promptly, whatever the driver is doing, and keeps a forked child out of it.
#pragma once

#include <driver_types.h>

#include <chrono>
#include <mutex>

namespace cutocl::runtime {

/// How long the process waits for work that is about to finish.
inline constexpr std::chrono::milliseconds kGraceAtExit(250);

/// What the owner of the devices does as the process ends, unless it has been locked out.
struct ExitSteps {
  /// Is held for the other two.
  std::mutex &(*mutex)() = nullptr;
  /// Lets the devices finish if they soon will, and reports what their kernels left. Returns
  /// whether they did. It runs before the program's static destructors, and again after them.
  bool (*wind_down)() = nullptr;
  /// After it no call works.
  void (*close)() = nullptr;
};

/// Call once, as the library is loaded.
void take_steps_at_exit(const ExitSteps &steps);

/// What every call fails with, or cudaSuccess. Once it is set the runtime's mutex may be held for
/// ever, by a thread that a child process does not have or that exit() has interrupted.
cudaError_t lockout();
/// Whether the process is ending, and the OpenCL driver may be gone.
inline bool is_unloading() { return lockout() == cudaErrorCudartUnloading; }
/// Whether exit() has begun. Calls may still work, for the sake of static destructors.
bool is_exiting();
/// Whether the process is ending with work undone, for which nothing should wait.
bool is_leaving_work();

/// Exit handlers run newest first, so these two enclose those that the driver installs as it
/// starts.
void before_driver_starts();
void after_driver_starts();
/// Call before the driver compiles. It may call exit(), on any thread, and the runtime must know
/// that before the program's static destructors call it.
void expect_exit_from_driver();

/// Lives while a thread that nobody joins is inside the driver.
struct DriverAtWork {
  DriverAtWork();
  DriverAtWork(const DriverAtWork &) = delete;
  ~DriverAtWork();
};

}  // namespace cutocl::runtime
