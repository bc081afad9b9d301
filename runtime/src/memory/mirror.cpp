// Compares each side with the twin, and moves what differs.
#include "memory/mirror.h"

#include <algorithm>
#include <cstring>

#include "memory/merge.h"

namespace cutocl::runtime {
namespace {

constexpr size_t kComparedBytes = 64 << 10, kMovedBytes = Landing::kBytes,
                 kLargestUnpinned = 1 << 20;

}  // namespace

void SharingErrors::keep(Error error) {
  const std::lock_guard lock(mutex_);
  error_ = std::move(error);
}

void SharingErrors::report() {
  const std::lock_guard lock(mutex_);
  if (const std::optional<Error> error = std::exchange(error_, {}))
    fail(error->code, error->message);
}

Mirror::Mirror(const DeviceContext &context, Sharing &sharing, SharingErrors &errors, char *host,
               size_t size, ClBuffer buffer, size_t offset)
    : size(size), buffer(std::move(buffer)), offset(offset), errors_(errors),
      queue_(context.service_queue), patcher_(sharing.patcher()),
      landing_(size > kLargestUnpinned ? sharing.landing() : nullptr), host_(host) {}

void Mirror::send(bool is_quiet) {
  const std::lock_guard lock(mutex_);
  if (!host_ || (twin_ && are_equal(host_, twin_.get(), size)))
    return;
  const bool is_first = !twin_;
  if (is_first)
    twin_ = std::make_unique_for_overwrite<char[]>(size);
  const auto differs_at = [&](size_t start) {
    return is_first ||
           std::memcmp(host_ + start, &twin_[start], std::min(kComparedBytes, size - start)) != 0;
  };
  try {
    for (size_t start = 0, end = 0; start < size; start = std::max(end, start + kComparedBytes)) {
      for (end = start; end < size && end - start < kMovedBytes && differs_at(end);)
        end = std::min(end + kComparedBytes, size);
      if (end > start)
        send_range(start, end, is_quiet || is_first);
    }
  } catch (...) {
    if (is_quiet || is_first)  // the twin has run ahead of the device
      twin_.reset();
    throw;
  }
}

void Mirror::send_range(size_t start, size_t end, bool is_quiet) {
  if (is_quiet) {
    // From the twin, which another thread cannot change meanwhile.
    std::memcpy(&twin_[start], host_ + start, end - start);
    CUTOCL_CALL(clEnqueueWriteBuffer, queue_, buffer, CL_TRUE, offset + start, end - start,
                &twin_[start], 0, nullptr, nullptr);
    CUTOCL_CALL(clFinish, queue_);
    return;
  }
  fetch_range(start, end);  // which finds the bytes that both sides have changed
  const std::string now(host_ + start, host_ + end);
  patcher_->patch(buffer, offset + start, now.data(), &twin_[start], now.size());
  std::ranges::copy(now, &twin_[start]);
}

bool Mirror::fetch() {
  const std::lock_guard lock(mutex_);
  return host_ && twin_ && fetch_range(0, size);
}

bool Mirror::fetch_range(size_t start, size_t end) {
  const auto own = std::make_unique_for_overwrite<char[]>(landing_ ? 0 : end - start);
  const auto turn = landing_ ? std::unique_lock(landing_->mutex) : std::unique_lock<std::mutex>();
  char *const current = landing_ ? landing_->pinned.address : own.get();
  bool has_changes = false;
  for (; start < end; start += kMovedBytes) {
    const size_t bytes = std::min(end - start, kMovedBytes);
    CUTOCL_CALL(clEnqueueReadBuffer, queue_, buffer, CL_TRUE, offset + start, bytes, current, 0,
                nullptr, nullptr);
    const Merged merged = merge_changes(host_ + start, current, &twin_[start], bytes);
    has_changes |= merged.has_changes;
    if (merged.has_conflict)
      errors_.keep({cudaErrorNotSupported,
                    "the host and a kernel changed the same bytes of managed or mapped "
                    "memory, which the device cannot share while a kernel runs; synchronise "
                    "first"});
  }
  return has_changes;
}

bool Mirror::is_sent() {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  return lock && (!host_ || (twin_ && are_equal(host_, twin_.get(), size)));
}

void Mirror::detach() {
  const std::lock_guard lock(mutex_);
  host_ = nullptr;
  twin_.reset();
}

}  // namespace cutocl::runtime
