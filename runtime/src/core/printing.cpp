// Holds kernels that print behind a user event.
#include "core/printing.h"

#include <cstdio>

#include "core/context.h"

namespace cutocl::runtime {

void Printing::hold(const Context &context, cl_command_queue queue) {
  has_printed_ = true;
  if (!context.device.is_cpu()) {
    std::fflush(stdout);
    return;
  }
  if (!gate_)
    gate_ = ClEvent(CUTOCL_MAKE(clCreateUserEvent, context.handle));
  CUTOCL_CALL(clEnqueueBarrierWithWaitList, queue, 1, gate_.list(), nullptr);
}

void Printing::release() {
  if (has_printed_)
    std::fflush(stdout);
  if (gate_)
    clSetUserEventStatus(std::exchange(gate_, {}), CL_COMPLETE);
  held_launches_ = 0;
}

}  // namespace cutocl::runtime
