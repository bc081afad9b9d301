// Holds kernels with OpenCL's printf behind a user event.
#include "queue/output.h"

#include <algorithm>
#include <cstdio>

namespace cutocl::runtime {

std::function<void()> Output::printer() const {
  return [logs = unread] {
    try {
      std::ranges::for_each(logs, &PrintLog::print);
    } catch (const Error &) {  // the device has failed, which the next wait reports
    }
  };
}

void Output::hold(const DeviceContext &context, cl_command_queue queue) {
  has_printed_ = true;
  if (!context.device.is_cpu()) {
    std::fflush(stdout);
    return;
  }
  if (!gate_)
    gate_ = ClEvent(CUTOCL_MAKE(clCreateUserEvent, context.handle));
  CUTOCL_CALL(clEnqueueBarrierWithWaitList, queue, 1, gate_.list(), nullptr);
}

void Output::release() {
  if (has_printed_)
    std::fflush(stdout);
  if (gate_)
    clSetUserEventStatus(std::exchange(gate_, {}), CL_COMPLETE);
  held_launches_ = 0;
}

}  // namespace cutocl::runtime
