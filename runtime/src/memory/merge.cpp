// Works a word at a time, and on several threads where there is much to do.
#include "memory/merge.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>
#include <future>
#include <thread>
#include <vector>

namespace cutocl::runtime {
namespace {

constexpr size_t kMergeStep = 4096, kBytesPerMerger = 1 << 20, kMaxMergers = 16;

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
    merged.has_changes = true;
    for (size_t i = start; i < end;) {
      const bool is_word = std::bit_cast<std::uintptr_t>(host + i) % 8 == 0 && end - i >= 8;
      merged.has_conflict |= is_word ? merge_word<std::uint64_t>(host + i, device + i, twin + i)
                                     : merge_word<std::uint8_t>(host + i, device + i, twin + i);
      i += is_word ? 8 : 1;
    }
  }
  return merged;
}

/// The results of `work(start, size)` for parts that make up `size` bytes.
template <class Work> auto in_parts(size_t size, const Work &work) {
  static const size_t cores = std::max(1U, std::thread::hardware_concurrency());
  const size_t parts = std::clamp<size_t>(size / kBytesPerMerger, 1, std::min(cores, kMaxMergers));
  const size_t share = size / parts / kMergeStep * kMergeStep, last = (parts - 1) * share;
  using Result = decltype(work(size, size));
  std::vector<std::future<Result>> others;
  for (size_t start = 0; start < last; start += share)
    others.push_back(std::async(std::launch::async | std::launch::deferred, work, start, share));
  std::vector<Result> results = {work(last, size - last)};
  for (std::future<Result> &other : others)
    results.push_back(other.get());
  return results;
}

}  // namespace

Merged merge_changes(char *host, const char *device, char *twin, size_t size) {
  const std::vector<Merged> parts = in_parts(size, [=](size_t start, size_t bytes) {
    return merge_range(host + start, device + start, twin + start, bytes);
  });
  return {std::ranges::any_of(parts, &Merged::has_changes),
          std::ranges::any_of(parts, &Merged::has_conflict)};
}

bool are_equal(const char *a, const char *b, size_t size) {
  const auto compare = [=](size_t start, size_t bytes) {
    return std::memcmp(a + start, b + start, bytes);
  };
  return size < kBytesPerMerger ? compare(0, size) == 0
                                : std::ranges::none_of(in_parts(size, compare), std::identity());
}

}  // namespace cutocl::runtime
