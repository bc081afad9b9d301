// Compares each side with the twin, and moves what differs.
#include "memory/mirror.h"

#include <algorithm>
#include <cstring>

#include "memory/merge.h"

namespace cutocl::runtime {
namespace {

constexpr size_t kComparedBytes = 64 << 10, kMovedBytes = Landing::kBytes,
                 kLargestUnpinned = 64 << 10;
/// A shadow is made once kernels change less than one byte in so many, and dropped once they change
/// more than one in so many.
constexpr size_t kBytesPerChangeForShadow = 16, kBytesPerChangeAgainstShadow = 2;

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

std::vector<Span> Mirror::take_changes() {
  std::vector<Span> spans = watch_ ? watch_->take() : std::vector<Span>{{0, size}};
  if (!twin_)
    return {{0, size}};
  std::erase_if(spans, [&](const Span &span) {
    return are_equal(host_ + span.start, &twin_[span.start], span.size());
  });
  return spans;
}

void Mirror::put_back(Span span) {
  if (watch_)
    watch_->put_back(span);
}

void Mirror::send(bool is_quiet) {
  const std::lock_guard lock(mutex_);
  if (!host_)
    return;
  const bool is_first = !twin_;
  try {
    const std::vector<Span> changes = take_changes();
    if (is_first) {
      twin_ = std::make_unique_for_overwrite<char[]>(size);
      for (size_t start = 0; start < size; start += kMovedBytes)
        send_range(start, std::min(start + kMovedBytes, size), /*is_quiet=*/true);
      return;
    }
    size_t sent = 0;
    for (const Span &span : changes)
      sent += send_changes(span, is_quiet);
    if (watch_)
      watch_->note_changed(sent);
  } catch (...) {
    put_back({0, size});
    if (is_quiet || is_first)  // the twin has run ahead of the device
      twin_.reset();
    throw;
  }
}

size_t Mirror::send_changes(Span span, bool is_quiet) {
  const auto differs_at = [&](size_t at) {
    return std::memcmp(host_ + at, &twin_[at], std::min(kComparedBytes, span.end - at)) != 0;
  };
  size_t sent = 0;
  for (size_t start = span.start, end = 0; start < span.end;
       start = std::max(end, start + kComparedBytes)) {
    for (end = start; end < span.end && end - start < kMovedBytes && differs_at(end);)
      end = std::min(end + kComparedBytes, span.end);
    if (end > start)
      send_range(start, end, is_quiet);
    sent += end - start;
  }
  return sent;
}

/// Another thread cannot change the twin meanwhile, as it can the host's memory.
void Mirror::write_from_twin(size_t start, size_t end) {
  note_twin_changed({start, end});
  CUTOCL_CALL(clEnqueueWriteBuffer, queue_, buffer, CL_TRUE, offset + start, end - start,
              &twin_[start], 0, nullptr, nullptr);
  CUTOCL_CALL(clFinish, queue_);
}

void Mirror::send_range(size_t start, size_t end, bool is_quiet) {
  if (is_quiet) {
    std::memcpy(&twin_[start], host_ + start, end - start);
    return write_from_twin(start, end);
  }
  note_twin_changed({start, end});
  fetch_range(start, end);  // which finds the bytes that both sides have changed
  const std::string now(host_ + start, host_ + end);
  patcher_->patch(buffer, offset + start, now.data(), &twin_[start], now.size());
  std::ranges::copy(now, &twin_[start]);
}

void Mirror::note_twin_changed(Span span) {
  if (shadow_)
    shadow_->note_stale(span);
}

void Mirror::fetch() {
  const std::lock_guard lock(mutex_);
  note_twin_changed({0, size});
  if (host_ && twin_)
    fetch_range(0, size);
}

void Mirror::fetch_from_idle() {
  const std::lock_guard lock(mutex_);
  if (!host_ || !twin_)
    return;
  // After a failure it would be ahead of the twin.
  std::unique_ptr<Shadow> shadow = std::move(shadow_);
  size_t changed = 0;
  for (const Span &span : shadow ? shadow->take() : std::vector<Span>{{0, size}})
    changed += fetch_range(span.start, span.end);
  if (!shadow && changed < size / kBytesPerChangeForShadow)
    shadow_ = Shadow::of(patcher_, buffer, offset, size);
  else if (changed < size / kBytesPerChangeAgainstShadow)
    shadow_ = std::move(shadow);
}

template <class Take> void Mirror::read_range(size_t start, size_t end, const Take &take) {
  const auto own = std::make_unique_for_overwrite<char[]>(landing_ ? 0 : end - start);
  const auto turn = landing_ ? std::unique_lock(landing_->mutex) : std::unique_lock<std::mutex>();
  char *const current = landing_ ? landing_->pinned.address : own.get();
  for (; start < end; start += kMovedBytes) {
    const size_t bytes = std::min(end - start, kMovedBytes);
    CUTOCL_CALL(clEnqueueReadBuffer, queue_, buffer, CL_TRUE, offset + start, bytes, current, 0,
                nullptr, nullptr);
    take(start, std::string_view(current, bytes));
  }
}

size_t Mirror::fetch_range(size_t start, size_t end) {
  size_t changed = 0;
  read_range(start, end, [&](size_t at, std::string_view current) {
    if (watch_ && are_equal(current.data(), &twin_[at], current.size()))
      return;
    put_back({at, at + current.size()});  // or the merge would fault on each page that it writes
    const Merged merged = merge_changes(host_ + at, current.data(), &twin_[at], current.size());
    changed += merged.changed_bytes;
    if (merged.has_conflict)
      errors_.keep({cudaErrorNotSupported,
                    "the host and a kernel changed the same bytes of managed or mapped "
                    "memory, which the device cannot share while a kernel runs; synchronise "
                    "first"});
  });
  return changed;
}

bool Mirror::has_news() {
  const std::lock_guard lock(mutex_);
  bool differs = false;
  if (host_ && twin_)
    read_range(0, size, [&](size_t at, std::string_view current) {
      differs = differs || !are_equal(current.data(), &twin_[at], current.size());
    });
  return differs;
}

size_t Mirror::first_change(size_t start) const {
  while (size - start > kComparedBytes &&
         std::memcmp(host_ + start, &twin_[start], kComparedBytes) == 0)
    start += kComparedBytes;
  return std::mismatch(host_ + start, host_ + size, twin_.get() + start).first - host_;
}

std::optional<Mirror::Change> Mirror::lone_change() {
  constexpr size_t kWord = 8;
  const std::lock_guard lock(mutex_);
  const size_t start = host_ && twin_ ? first_change(0) : size;
  if (start == size)
    return std::nullopt;
  const size_t end =
      std::min(size, start + kWord - reinterpret_cast<std::uintptr_t>(host_ + start) % kWord);
  Change change = {start, std::string(host_ + start, host_ + end)};
  // What the host wrote before this word shows by now.
  if (first_change(0) != start || first_change(end) != size)
    return std::nullopt;
  // The kernel may be writing to the rest of the word.
  while (change.bytes.size() > 1 && change.bytes.back() == twin_[start + change.bytes.size() - 1])
    change.bytes.pop_back();
  return change;
}

void Mirror::deliver(const Change &change) {
  const std::lock_guard lock(mutex_);
  if (!twin_)
    return;
  std::ranges::copy(change.bytes, &twin_[change.start]);
  write_from_twin(change.start, change.start + change.bytes.size());
}

void Mirror::deliver_all() {
  // Most numbers change in only some of their bytes, and each write is a call.
  constexpr size_t kLongestGap = 3;
  const std::lock_guard lock(mutex_);
  if (!host_ || !twin_)
    return;
  for (size_t start = first_change(0), end = 0; start < size; start = first_change(end)) {
    end = start + 1;
    for (size_t next = end; next < size && next <= end + kLongestGap; ++next)
      if (host_[next] != twin_[next])
        end = next + 1;
    std::memcpy(&twin_[start], host_ + start, end - start);
    write_from_twin(start, end);
  }
}

bool Mirror::is_sent() {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || !host_ || !twin_)
    return lock && !host_;
  const std::vector<Span> changes = take_changes();
  for (const Span &span : changes)
    put_back(span);
  return changes.empty();
}

void Mirror::watch_host() {
  const std::lock_guard lock(mutex_);
  watch_ = WriteWatch::over(host_, size);
}

void Mirror::stop_watching_host() {
  const std::lock_guard lock(mutex_);
  watch_.reset();
}

void Mirror::note_written(Span span) {
  const std::lock_guard lock(mutex_);
  put_back(span);
}

bool Mirror::is_watching_host() {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  return lock && watch_ && watch_->pays();
}

void Mirror::detach() {
  const std::lock_guard lock(mutex_);
  host_ = nullptr;
  twin_.reset();
  watch_.reset();
  shadow_.reset();
}

}  // namespace cutocl::runtime
