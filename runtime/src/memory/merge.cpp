// Works a word at a time, and on several threads where there is much to do.
#include "memory/merge.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>

#include "base/helpers.h"

namespace cutocl::runtime {
namespace {

constexpr size_t kMergeStep = 4096, kMergedSlice = 64 << 10, kBytesPerMerger = 384 << 10,
                 kMaxMergers = 15;

/// All bits of each byte that is not zero.
template <class Word> Word bytes_in(Word bits) {
  constexpr auto kLow = static_cast<Word>(0x7f7f7f7f7f7f7f7f);
  const auto tops = static_cast<Word>((((bits & kLow) + kLow) | bits) & ~kLow);
  return static_cast<Word>((tops >> 7) * 0xff);
}

template <class Word> bool merge_word(char *host, const char *device, char *twin) {
  Word now, before;
  std::memcpy(&now, device, sizeof now);
  std::memcpy(&before, twin, sizeof before);
  const Word changed = bytes_in<Word>(now ^ before);
  if (changed == 0)
    return false;
  std::memcpy(twin, &now, sizeof now);
  const std::atomic_ref word(*reinterpret_cast<Word *>(host));
  Word seen = word.load(std::memory_order_relaxed);
  if (changed == static_cast<Word>(~Word{}))
    word.store(now, std::memory_order_release);
  else
    while (!word.compare_exchange_weak(seen, (seen & ~changed) | (now & changed))) {
    }
  return ((seen ^ before) & changed) != 0;
}

Merged merge_range(char *host, const char *device, char *twin, size_t size) {
  Merged merged;
  for (size_t start = 0; start < size; start += kMergeStep) {
    const size_t end = std::min(start + kMergeStep, size);
    if (std::memcmp(device + start, twin + start, end - start) == 0)
      continue;
    merged.changed_bytes += end - start;
    for (size_t i = start; i < end;) {
      const bool is_word = std::bit_cast<std::uintptr_t>(host + i) % 8 == 0 && end - i >= 8;
      merged.has_conflict |= is_word ? merge_word<std::uint64_t>(host + i, device + i, twin + i)
                                     : merge_word<std::uint8_t>(host + i, device + i, twin + i);
      i += is_word ? 8 : 1;
    }
  }
  return merged;
}

/// Calls `work(start, size)` for slices that make up `size` bytes, from any threads.
void in_slices(size_t size, const std::function<void(size_t, size_t)> &work) {
  struct Team {
    std::mutex mutex;
    Helpers helpers;
  };
  static Team &team = *new Team;  // a stream's thread may use it while the process ends
  std::atomic<size_t> next = 0;
  const auto take_slices = [&] {
    for (size_t start = 0; (start = next.fetch_add(kMergedSlice)) < size;)
      work(start, std::min(kMergedSlice, size - start));
  };
  const size_t helpers = std::min({size / kBytesPerMerger, spare_cores(), kMaxMergers});
  std::unique_lock turn(team.mutex, std::defer_lock);
  if (helpers > 0 && turn.try_lock())
    team.helpers.run(helpers, take_slices, take_slices);
  else
    take_slices();
}

}  // namespace

Merged merge_changes(char *host, const char *device, char *twin, size_t size) {
  std::atomic<size_t> changed_bytes = 0;
  std::atomic<bool> has_conflict = false;
  in_slices(size, [&](size_t start, size_t bytes) {
    const Merged merged = merge_range(host + start, device + start, twin + start, bytes);
    changed_bytes += merged.changed_bytes;
    if (merged.has_conflict)
      has_conflict = true;
  });
  return {changed_bytes, has_conflict};
}

bool are_equal(const char *a, const char *b, size_t size) {
  std::atomic<bool> differs = false;
  in_slices(size, [&](size_t start, size_t bytes) {
    if (!differs && std::memcmp(a + start, b + start, bytes) != 0)
      differs = true;
  });
  return !differs;
}

}  // namespace cutocl::runtime
