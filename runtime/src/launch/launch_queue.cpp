// Sizes a queue, describes the kernels to it, and reads it back.
#include "launch/launch_queue.h"

#include <algorithm>
#include <cstring>
#include <random>

#include "program/limits.h"

namespace cutocl::runtime {
namespace {

constexpr size_t kParameterBytesPerLaunch = 96;
constexpr size_t kParameterAlignment = 128;  // that of every buffer

/// Under CUDA a child that ends makes room for another while its parent runs. Here none starts
/// before then, so there is room for far more than the limit.
size_t launch_capacity(const Device &device, size_t limit) {
  constexpr size_t kDefaultLimit = 2048, kRoomPerLaunch = 64;
  constexpr size_t kLargestQueue = 512 << 20;
  const size_t room = device.quirks.simulates_memory ? 4 : kRoomPerLaunch;
  const size_t most = std::min(kLargestQueue, device.largest_buffer / 2) /
                      (sizeof(cutoclQueuedLaunch) + kParameterBytesPerLaunch);
  return std::min(std::max(limit, kDefaultLimit), most / room) * room;
}

cutoclChildKernel describe_child(std::uint64_t number, const Kernel &kernel) {
  const module::Kernel &description = kernel.description;
  const auto narrow = [](size_t value) { return static_cast<unsigned>(value); };
  size_t parameter_bytes = 0;
  for (const module::Parameter &parameter : description.parameters)
    parameter_bytes = place_of(parameter, parameter_bytes) + parameter.size;
  return {number,
          narrow(parameter_bytes),
          narrow(description.max_block_size ? description.max_block_size : kMaxBlockSize),
          narrow(description.static_shared_bytes),
          narrow(max_dynamic_shared_bytes(kernel)),
          narrow(kernel.module.constant_bytes()),
          narrow(description.private_array_bytes)};
}

template <class Record> void append_bytes(std::vector<char> &bytes, const Record &record) {
  static_assert(std::has_unique_object_representations_v<Record>);
  const char *start = reinterpret_cast<const char *>(&record);
  bytes.insert(bytes.end(), start, start + sizeof record);
}

cutoclLaunchQueue header_of(const QueueContents &contents) {
  cutoclLaunchQueue header = {};
  std::memcpy(&header, contents.header.data(), sizeof header);
  return header;
}

}  // namespace

char *QueuedWork::parameter(size_t offset, size_t size) const {
  if (launch.parameters + offset + size > parameters->size())
    fail(cudaErrorLaunchFailure, "a kernel gave cudaLaunchDevice too small a buffer of parameters");
  return parameters->data() + launch.parameters + offset;
}

QueueContents::QueueContents(const Device &device, const cutoclDeviceFacts &facts,
                             std::map<std::uint64_t, Kernel *> all)
    : kernels(std::move(all)) {
  cutoclLaunchQueue start = {.kernel_count = static_cast<unsigned>(kernels.size()),
                             .device = facts};
  start.launch_capacity =
      launch_capacity(device, facts.limits[cudaLimitDevRuntimePendingLaunchCount]);
  start.parameter_capacity = start.launch_capacity * kParameterBytesPerLaunch;
  const size_t end = sizeof start + kernels.size() * sizeof(cutoclChildKernel);
  start.parameters_offset = (end / kParameterAlignment + 1) * kParameterAlignment;
  start.launches_offset = start.parameters_offset + start.parameter_capacity;
  append_bytes(header, start);
  for (const auto &[number, kernel] : kernels)
    append_bytes(header, describe_child(number, *kernel));
}

LaunchQueue::LaunchQueue(const DeviceContext &context, QueueContents given)
    : contents(std::move(given)), header_(header_of(contents)),
      mailbox_(context,
               header_.launches_offset + header_.launch_capacity * sizeof(cutoclQueuedLaunch)) {
  mailbox_.write(contents.header.size(), contents.header.data());
  header_.used.mark = std::random_device()();  // the memory may have held another queue
  header_.used.mark <<= 32;
  rewind();
}

void LaunchQueue::rewind(size_t pending) {
  if (!std::exchange(is_drained_, false) && pending == pending_)
    return;
  pending_ = pending;
  const size_t limit = header_.device.limits[cudaLimitDevRuntimePendingLaunchCount];
  header_.used.room = limit - std::min(pending, limit);
  ++header_.used.mark;
  mailbox_.write(sizeof header_.used, &header_.used);
  taken_ = 0;
}

cutoclLaunchCounts LaunchQueue::read_counts() const {
  cutoclLaunchCounts used = {};
  mailbox_.read(0, sizeof used, &used);
  used.launches = std::min(used.launches, header_.launch_capacity);
  used.parameter_bytes = std::min(used.parameter_bytes, header_.parameter_capacity);
  return used;
}

std::vector<cutoclQueuedLaunch> LaunchQueue::read_launches(size_t end) const {
  constexpr size_t kSize = sizeof(cutoclQueuedLaunch);
  std::vector<cutoclQueuedLaunch> launches(std::max(end, taken_) - taken_);
  if (!launches.empty())
    mailbox_.read(header_.launches_offset + taken_ * kSize, launches.size() * kSize,
                  launches.data());
  return launches;
}

std::vector<QueuedWork> LaunchQueue::take(size_t end, size_t parameter_bytes) {
  std::vector<cutoclQueuedLaunch> launches = read_launches(end);
  taken_ += launches.size();
  size_t first = parameter_bytes;
  for (const cutoclQueuedLaunch &launch : launches)
    first = std::min<size_t>(first, launch.parameters);
  const auto parameters = std::make_shared<std::vector<char>>(parameter_bytes - first);
  if (!parameters->empty())
    mailbox_.read(header_.parameters_offset + first, parameters->size(), parameters->data());
  std::vector<QueuedWork> work;
  for (cutoclQueuedLaunch &launch : launches) {
    launch.parameters -= first;
    if (launch.stream == cudaStreamTailLaunch)
      tails_.push_back({launch, parameters});
    else if (launch.stream == cudaStreamFireAndForget)
      work.push_back({launch, parameters, 1});
    else
      work.push_back({launch, parameters, pending_ + 1});
  }
  return work;
}

std::vector<QueuedWork> LaunchQueue::take_early() {
  const std::vector<cutoclQueuedLaunch> seen = read_launches(read_counts().launches);
  const auto unfinished = std::ranges::find_if(
      seen, [&](const cutoclQueuedLaunch &each) { return each.mark != header_.used.mark; });
  if (unfinished == seen.begin())
    return {};
  // Only what is read after a mark is sure to be complete.
  return take(taken_ + (unfinished - seen.begin()), read_counts().parameter_bytes);
}

std::vector<QueuedWork> LaunchQueue::take_rest(const std::string &parent) {
  if (is_drained_)
    return {};
  const cutoclLaunchCounts used = read_counts();
  if (used.launches == 0 && used.parameter_bytes == 0 && used.refused == 0)
    return {};
  is_drained_ = true;
  if (used.refused > 0)
    say(concat(used.refused, " of the launches by '", parent,
               "' failed with cudaErrorLaunchPendingCountExceeded; raise "
               "cudaLimitDevRuntimePendingLaunchCount"));
  std::vector<QueuedWork> work = take(used.launches, used.parameter_bytes);
  // A tail launch takes its parent's place, and those after it wait.
  size_t pending = std::max<size_t>(pending_, 1) + tails_.size();
  for (QueuedWork &tail : std::exchange(tails_, {})) {
    tail.pending = --pending;
    work.push_back(std::move(tail));
  }
  return work;
}

}  // namespace cutocl::runtime
