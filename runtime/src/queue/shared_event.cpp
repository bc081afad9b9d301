// Records are numbered, and each marks its slot in shared memory when it ends.
#include "queue/shared_event.h"

#include <unistd.h>

#include <array>
#include <csignal>

#include "base/patience.h"

namespace cutocl::runtime {
namespace {

struct SharedRecords {
  struct Slot {
    std::atomic<std::uint64_t> ended;
    std::atomic<pid_t> process;
  };

  std::atomic<std::uint64_t> latest;
  /// Records of different streams may end in any order.
  std::array<Slot, 255> slots;

  Slot &slot_of(std::uint64_t number) { return slots[number % slots.size()]; }
  /// A process that has died will never end its records.
  bool has_ended(std::uint64_t number) {
    const Slot &slot = slot_of(number);
    return slot.ended >= number || (slot.process != 0 && kill(slot.process, 0) != 0);
  }
};

SharedRecords &records_in(const SharedPages &pages) {
  return *reinterpret_cast<SharedRecords *>(pages.address());
}

}  // namespace

SharedEvent::SharedEvent() : pages_(std::make_shared<SharedPages>(sizeof(SharedRecords))) {}

SharedEvent::SharedEvent(const SharedPages::Name &name) {
  require(name.size == sizeof(SharedRecords));
  pages_ = std::make_shared<SharedPages>(name);
}

void SharedEvent::record(Stream &stream) const {
  SharedRecords &records = records_in(*pages_);
  const std::uint64_t number = ++records.latest;
  records.slot_of(number).process = getpid();
  stream.queue_task([pages = pages_, number](cudaError_t) {
    std::atomic<std::uint64_t> &ended = records_in(*pages).slot_of(number).ended;
    for (auto known = ended.load();
         known < number && !ended.compare_exchange_weak(known, number);) {
    }
  });
}

bool SharedEvent::has_happened() const {
  SharedRecords &records = records_in(*pages_);
  return records.has_ended(records.latest);
}

ClEvent SharedEvent::follow(const DeviceContext &context) const {
  const std::uint64_t number = records_in(*pages_).latest;
  if (records_in(*pages_).has_ended(number))
    return {};
  ClEvent follower(CUTOCL_MAKE(clCreateUserEvent, context.handle));
  std::thread([pages = pages_, number, follower] {
    while (!becomes_true(std::chrono::hours(1),
                         [&] { return records_in(*pages).has_ended(number); })) {
    }
    clSetUserEventStatus(follower, CL_COMPLETE);
  }).detach();
  return follower;
}

}  // namespace cutocl::runtime
