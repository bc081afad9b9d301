// Hands out, reads and rewinds the logs.
#include "queue/printing.h"

#include <algorithm>

namespace cutocl::runtime {
namespace {

size_t log_bytes(const Device &device, size_t wanted) {
  // A record holds its format's text, where CUDA's has an address, and CUDA prints more often.
  constexpr size_t kRoomPerByte = 4, kLargest = size_t{1} << 30;
  const size_t least = device.quirks.simulates_memory ? 256 << 10 : 8 << 20;
  return std::clamp(wanted, least, kLargest / kRoomPerByte) * kRoomPerByte;
}

}  // namespace

cl_mem Printing::log_for(Stream &stream) {
  const size_t bytes = log_bytes(stream.context.device, wanted_bytes);
  auto entry = std::ranges::find_if(logs_, [&](const Entry &each) {
    return each.log->bytes >= bytes && !each.log->is_half_full();
  });
  if (entry == logs_.end())
    entry = logs_.insert(entry, {std::make_shared<PrintLog>(stream.context, bytes)});
  entry->writers.add(stream);
  if (!std::exchange(entry->is_pending, true))
    output_.unread.push_back(entry->log);
  return entry->log->buffer();
}

void Printing::print() {
  for (Entry &entry : logs_) {
    if (!entry.is_pending)
      continue;
    entry.writers.prune();
    entry.log->print();
    if (entry.writers.empty()) {
      entry.log->rewind();
      entry.is_pending = false;
      std::erase(output_.unread, entry.log);
    }
  }
}

}  // namespace cutocl::runtime
