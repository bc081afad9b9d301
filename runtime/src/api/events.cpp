// CUDA's calls for events. An event is the OpenCL marker of its latest record.
#include <cuda_runtime_api.h>

#include "state/capture.h"
#include "state/runtime.h"

using namespace cutocl::runtime;

namespace {

Event &find_event(cudaEvent_t handle) {
  for (const std::unique_ptr<Context> &context : runtime().contexts())
    if (Event *event = context ? context->events.find(handle) : nullptr) {
      context->monitor.require_usable();
      return *event;
    }
  fail(cudaErrorInvalidResourceHandle);
}

/// An event that was last recorded in a capture has no time, then or later.
void require_uncaptured(const Event &event) {
  const Capture *capture = event.captured.capture.get();
  if (capture)
    fail(capture->is_active() ? cudaErrorCapturedEvent : cudaErrorInvalidValue);
}

/// The checks of a call that waits for an event, or asks whether it would have to.
void check_wait(const Event &event) {
  if (event.captured.capture && event.captured.capture->is_active())
    forbid_capture(event.captured, cudaErrorCapturedEvent);
  require_uncaptured(event);
  forbid_unsafe_call();
}

bool has_happened(const Event &event) {
  return !event.recorded || event.context->monitor.has_ended(event.recorded);
}

}  // namespace

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
  return api([&] {
    require(event && flags < 2 * cudaEventInterprocess);
    Context &context = current_context();
    *event = context.events.add({&context, flags});
  });
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return releasing_api([&] { find_event(event).context->events.erase(event); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return api([&] {
    Event &found = find_event(event);
    Stream &target = find_stream(stream);
    require(found.context == &target.context, cudaErrorInvalidResourceHandle);
    require_unspoiled(target);
    if (!(found.flags & cudaEventDisableTiming))
      target.enable_timing();
    found.captured = target.capturing;
    found.recorded = target.capturing.capture ? ClEvent() : target.record();
  });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  if (flags == cudaEventRecordDefault)
    return cudaEventRecord(event, stream);
  return api([] { fail(cudaErrorNotSupported, "graphs cannot record external events"); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return api([&] {
    require(flags == cudaEventWaitDefault);
    const Event &found = find_event(event);
    Stream &waiter = find_stream(stream);
    require_unspoiled(waiter);
    if (found.captured.capture) {
      join_capture(waiter, found.captured);
    } else if (found.recorded) {
      forbid_capture(waiter.capturing, cudaErrorStreamCaptureIsolation);
      if (found.context != &waiter.context)
        found.context->monitor.output.release();
      waiter.wait_for(found.recorded, found.context->monitor.faults);
    }
  });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return querying_api([&] {
    const Event &found = find_event(event);
    check_wait(found);
    if (!has_happened(found))
      return false;
    found.context->collect();
    return true;
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return api([&] {
    const Event found = find_event(event);  // a copy, since another thread may record it anew
    check_wait(found);
    if (found.recorded)
      found.context->monitor.await(found.recorded);
    found.context->settle();
  });
}

cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end) {
  return querying_api([&] {
    const Event &first = find_event(start), &last = find_event(end);
    require_uncaptured(first);
    require_uncaptured(last);
    require(first.recorded && last.recorded && first.context == last.context &&
                !((first.flags | last.flags) & cudaEventDisableTiming),
            cudaErrorInvalidResourceHandle);
    if (!has_happened(first) || !has_happened(last))
      return false;
    const auto nanoseconds =
        static_cast<cl_long>(event_time(last.recorded, CL_PROFILING_COMMAND_END) -
                             event_time(first.recorded, CL_PROFILING_COMMAND_END));
    deref(ms) = static_cast<float>(static_cast<double>(nanoseconds) * 1e-6);
    return true;
  });
}
