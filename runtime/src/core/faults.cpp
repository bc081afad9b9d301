// Reads fault records back from the device.
#include "core/faults.h"

#include <cutocl/fault.h>

#include <algorithm>
#include <cstdio>

#include "core/context.h"

namespace cutocl::runtime {
namespace {

void print_assertion(const cutoclFault &fault) {
  std::fprintf(stderr,
               "%.*s:%u: %.*s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%.*s` failed.\n",
               int{sizeof fault.file}, fault.file, fault.line, int{sizeof fault.function},
               fault.function, fault.block[0], fault.block[1], fault.block[2], fault.thread[0],
               fault.thread[1], fault.thread[2], int{sizeof fault.text}, fault.text);
}

cutoclFault read_record(const Context &context, cl_mem record) {
  cutoclFault fault = {};
  CUTOCL_CALL(clEnqueueReadBuffer, context.service_queue, record, CL_TRUE, 0, sizeof fault, &fault,
              0, nullptr, nullptr);
  return fault;
}

}  // namespace

void Faults::watch(const ClBuffer &record) {
  if (std::ranges::none_of(watched_, [&](cl_mem other) { return other == record; }))
    watched_.push_back(record);
}

void Faults::check(Context &context) {
  if (watched_.empty())
    return;
  context.require_usable();  // a fault is described once
  const bool is_idle = std::ranges::all_of(context.streams, &Stream::is_idle);
  for (cl_mem record : watched_) {
    if (read_record(context, record).error == cudaSuccess)
      continue;
    for (Stream &stream : context.streams)  // the thread may still be filling the record in
      stream.finish_locked();
    const cutoclFault fault = read_record(context, record);
    context.sticky_error = static_cast<cudaError_t>(fault.error);
    if (fault.error != cudaErrorAssert)
      fail(context.sticky_error, concat("a kernel trapped on '", context.device.name, "'"));
    print_assertion(fault);
    fail(cudaErrorAssert);
  }
  if (is_idle)
    watched_.clear();
}

}  // namespace cutocl::runtime
