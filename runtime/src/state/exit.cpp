// What the runtime does with its devices as the process ends.
#include "base/patience.h"
#include "device/early_start.h"
#include "state/runtime.h"

namespace cutocl::runtime {
namespace {

/// For kernels whose output or times are wanted. A CPU's driver may first have to compile them.
constexpr std::chrono::milliseconds kGraceForOutput = std::chrono::seconds(3);

/// The task that runs a kernel's children needs the mutex.
void let_others_in() {
  runtime().mutex.unlock();
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
  runtime().mutex.lock();
}

bool wind_down() {
  take_early_start();  // the driver must not be starting while it is unloaded
  bool is_done = true;
  for (const std::unique_ptr<Context> &context : runtime().contexts())
    if (context) {
      const bool has_output = context->monitor.output.is_pending() || runtime().profile.is_wanted();
      const auto grace = has_output ? kGraceForOutput : kGraceAtExit;
      const bool is_idle = becomes_true(grace, [&] {
        if (context->streams.has_pending_children())
          let_others_in();
        return !context || context->is_at_rest();
      });
      if (!context)  // another thread has reset the device meanwhile
        continue;
      is_idle ? context->drain() : context->finish_builds();
      is_done &= is_idle;
    }
  return is_done;
}

__attribute__((constructor)) void plan_exit() {
  take_steps_at_exit({.mutex = []() -> std::mutex & { return runtime().mutex; },
                      .wind_down = wind_down,
                      .close = [] { runtime().profile.write(); }});
}

}  // namespace
}  // namespace cutocl::runtime
