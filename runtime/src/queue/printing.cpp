// Hands out and reads the logs, and holds kernels with OpenCL's printf behind a user event.
#include "queue/printing.h"

#include <algorithm>
#include <cstdio>

#include "state/context.h"

namespace cutocl::runtime {
namespace {

size_t log_bytes(const Context &context) {
  // A record holds its format's text, where CUDA's has an address, and CUDA prints more often.
  constexpr size_t kRoomPerByte = 4, kLargest = size_t{1} << 30;
  const size_t least = context.device.quirks.simulates_memory ? 256 << 10 : 8 << 20;
  const auto limit = context.settings.find(cudaLimitPrintfFifoSize);
  const size_t wanted = limit != context.settings.end() ? limit->second : 0;
  return std::clamp(wanted, least, kLargest / kRoomPerByte) * kRoomPerByte;
}

}  // namespace

cl_mem Printing::log_for(Stream &stream) {
  const size_t bytes = log_bytes(stream.context);
  auto entry = std::ranges::find_if(logs_, [&](const Entry &each) {
    return each.log->bytes >= bytes && !each.log->is_half_full();
  });
  if (entry == logs_.end())
    entry = logs_.insert(entry, {std::make_shared<PrintLog>(stream.context, bytes)});
  entry->writers.add(stream);
  entry->is_pending = true;
  return entry->log->buffer();
}

void Printing::print() {
  for (Entry &entry : logs_) {
    if (!entry.is_pending)
      continue;
    entry.writers.prune();
    entry.log->print();
    if (entry.writers.empty())
      entry.log->rewind();
    entry.is_pending = !entry.writers.empty();
  }
}

std::function<void()> Printing::printer() const {
  std::vector<std::shared_ptr<PrintLog>> logs;
  for (const Entry &entry : logs_)
    if (entry.is_pending)
      logs.push_back(entry.log);
  return [logs = std::move(logs)] {
    try {
      std::ranges::for_each(logs, &PrintLog::print);
    } catch (const Error &) {  // the device has failed, which the next wait reports
    }
  };
}

bool Printing::is_pending() const {
  return has_printed_ || std::ranges::any_of(logs_, &Entry::is_pending);
}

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
