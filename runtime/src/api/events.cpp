// CUDA's calls for events. An event is the OpenCL marker of its latest record.
#include "api/events.h"

#include <cuda_runtime_api.h>

#include "api/processes.h"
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

/// Null if there is nothing to wait for.
ClEvent latest_record(const Event &event) {
  return event.shared ? event.shared->follow(*event.context) : event.recorded;
}

bool has_happened(const Event &event) {
  if (event.shared)
    return event.shared->has_happened();
  return !event.recorded || event.context->monitor.has_ended(event.recorded);
}

void record_event(Event &event, Stream &stream) {
  require(event.context == &stream.context, cudaErrorInvalidResourceHandle);
  require_unspoiled(stream);
  if (!(event.flags & cudaEventDisableTiming))
    stream.enable_timing();
  if (event.shared && !stream.capturing.capture) {
    runtime().lending.publish(stream);
    event.shared->record(stream);
  }
  event.captured = stream.capturing;
  event.recorded = stream.capturing.capture ? ClEvent() : stream.record();
}

void wait_for_event(const Event &event, Stream &stream) {
  require_unspoiled(stream);
  if (event.captured.capture) {
    join_capture(stream, event.captured);
  } else if (const ClEvent record = latest_record(event)) {
    forbid_capture(stream.capturing, cudaErrorStreamCaptureIsolation);
    if (event.context != &stream.context)
      event.context->monitor.output.release();
    stream.wait_for(record, event.context->monitor.faults);
  }
  if (event.shared)  // the other process may have changed what mirrors follow
    stream.note_write_to_host();
}

/// The one flag, for an external event, has the same value for a record and a wait.
void capture_event_node(cudaStream_t handle, unsigned flags, cudaGraphNodeType type,
                        cudaEvent_t event) {
  Stream &stream = find_stream(handle);
  require(flags == cudaEventRecordExternal);
  require(stream.capturing.capture != nullptr, cudaErrorIllegalState);
  capture(stream, event_node(type, event));
}

}  // namespace

void EventWork::operator()(Stream &stream) const {
  Event &found = find_event(event);
  if (!is_wait)
    record_event(found, stream);
  else if (!found.captured.capture)
    wait_for_event(found, stream);
}

Node cutocl::runtime::event_node(cudaGraphNodeType type, cudaEvent_t event) {
  find_event(event);
  return {type, EventWork{event, type == cudaGraphNodeTypeWaitEvent}};
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
  return api([&] {
    require(event && flags < 2 * cudaEventInterprocess);
    Context &context = current_context();
    Event made = {&context, flags};
    if (flags & cudaEventInterprocess) {
      require((flags & cudaEventDisableTiming) != 0);
      made.shared.emplace();
    }
    *event = context.events.add(std::move(made));
  });
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t *handle, cudaEvent_t event) {
  return api([&] {
    const std::optional<SharedEvent> &shared = find_event(event).shared;
    if (!shared)
      fail(cudaErrorInvalidResourceHandle);
    write_name(deref(handle), shared->name());
  });
}

cudaError_t cudaIpcOpenEventHandle(cudaEvent_t *event, cudaIpcEventHandle_t handle) {
  return api([&] {
    require(event != nullptr);
    Context &context = current_context();
    *event = context.events.add({.context = &context,
                                 .flags = cudaEventInterprocess | cudaEventDisableTiming,
                                 .shared = SharedEvent(name_in(handle))});
  });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return releasing_api([&] { find_event(event).context->events.erase(event); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return api([&] { record_event(find_event(event), find_stream(stream)); });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  if (flags == cudaEventRecordDefault)
    return cudaEventRecord(event, stream);
  return api([&] { capture_event_node(stream, flags, cudaGraphNodeTypeEventRecord, event); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return api([&] {
    if (flags == cudaEventWaitDefault)
      wait_for_event(find_event(event), find_stream(stream));
    else
      capture_event_node(stream, flags, cudaGraphNodeTypeWaitEvent, event);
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
    if (const ClEvent record = latest_record(found))
      found.context->monitor.await(record);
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
