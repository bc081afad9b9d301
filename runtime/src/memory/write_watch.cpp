// The pages are write-protected through a userfaultfd whose faults the kernel resolves by itself,
// and one call on /proc/self/pagemap lists those that have lost their protection and renews it.
#include "memory/write_watch.h"

#include <fcntl.h>
#include <linux/userfaultfd.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <filesystem>
#include <span>
#include <utility>

namespace cutocl::runtime {
namespace {

/// Comparing fewer bytes takes little longer than the system's calls.
constexpr size_t kLeastWatchedBytes = (256 << 10) + 1;
/// Each watch splits a mapping, of which the system allows a process only so many.
constexpr int kMostWatches = 1024;
/// A page fault takes as long as comparing its page so many times.
constexpr std::int64_t kComparisonsInFault = 16;
/// Looking through the process's files takes as long as the faults on so many bytes.
constexpr size_t kBytesForFileSearch = 256 << 10;
/// The savings stay within the cost of so many rewrites, to follow a program that changes its ways.
constexpr std::int64_t kRewritesRemembered = 2;

// The interface of Linux 6.7, which the headers of older systems lack.
constexpr int kOnlyUserFaults = 1;
constexpr std::uint64_t kProtectsAbsentPages = 1 << 13, kResolvesFaults = 1 << 15;
constexpr std::uint64_t kScanProtects = 1, kScanNeedsWatch = 2, kIsWritten = 2;

struct PageRun {
  std::uint64_t start, end, categories;
};

struct PageScan {
  std::uint64_t size = sizeof(PageScan), flags = kScanProtects | kScanNeedsWatch;
  std::uint64_t start = 0, end = 0, reached = 0;
  std::uint64_t runs = 0, most_runs = 0, most_pages = 0;
  std::uint64_t inverted = 0, all_of = kIsWritten, any_of = 0, reported = kIsWritten;
};

constexpr unsigned long kScanPages = _IOWR('f', 16, PageScan);

/// They stay open until the process ends. A forked child would reach its parent's pages by them.
struct WatchFiles {
  const pid_t process = getpid();
  const int faults = static_cast<int>(syscall(SYS_userfaultfd, O_CLOEXEC | kOnlyUserFaults));
  const int pages = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
  uffdio_api wanted = {.api = UFFD_API, .features = kProtectsAbsentPages | kResolvesFaults};
  const bool are_usable = pages >= 0 && ioctl(faults, UFFDIO_API, &wanted) == 0;
  std::atomic<int> watches = 0;
};

WatchFiles &watch_files() {
  static WatchFiles files;
  return files;
}

/// Direct I/O, io_uring and RDMA pin pages, which counts as a write, and may write to them long
/// afterwards. Each needs an open file meanwhile.
bool may_have_pinned_pages() try {
  return std::ranges::any_of(
      std::filesystem::directory_iterator("/proc/self/fd"), [](const auto &file) {
        std::error_code closed;
        const std::string target = std::filesystem::read_symlink(file, closed);
        const int flags = fcntl(std::stoi(file.path().filename()), F_GETFL);
        return (flags >= 0 && (flags & O_DIRECT) != 0) || target == "anon_inode:[io_uring]" ||
               target.starts_with("/dev/infiniband/");
      });
} catch (const std::filesystem::filesystem_error &) {
  return true;
}

}  // namespace

std::unique_ptr<WriteWatch> WriteWatch::over(char *address, size_t size) {
  if (size < kLeastWatchedBytes)
    return nullptr;
  const size_t page = getpagesize(), start = reinterpret_cast<std::uintptr_t>(address);
  const size_t head = -start % page, tail = (start + size) % page;
  const WatchFiles &files = watch_files();
  if (!files.are_usable || files.process != getpid() || files.watches >= kMostWatches ||
      head + tail >= size)
    return nullptr;
  uffdio_register request = {.range = {start + head, size - head - tail},
                             .mode = UFFDIO_REGISTER_MODE_WP};
  if (ioctl(files.faults, UFFDIO_REGISTER, &request) != 0)
    return nullptr;
  return std::unique_ptr<WriteWatch>(new WriteWatch(address, size, {head, size - tail}));
}

WriteWatch::WriteWatch(char *address, size_t size, Span pages)
    : address_(reinterpret_cast<std::uintptr_t>(address)), size_(size), pages_(pages),
      savings_(static_cast<std::int64_t>(size) * kComparisonsInFault), open_bytes_(size) {
  ++watch_files().watches;
}

WriteWatch::~WriteWatch() {
  WatchFiles &files = watch_files();
  uffdio_range range = {address_ + pages_.start, pages_.size()};
  if (files.process == getpid())
    ioctl(files.faults, UFFDIO_UNREGISTER, &range);
  --files.watches;
}

void WriteWatch::scan(std::vector<Span> &spans) const {
  std::array<PageRun, 64> runs = {};
  PageScan request = {.start = address_ + pages_.start,
                      .end = address_ + pages_.end,
                      .runs = reinterpret_cast<std::uintptr_t>(runs.data()),
                      .most_runs = runs.size()};
  for (; request.start < request.end; request.start = request.reached) {
    const int count = ioctl(watch_files().pages, kScanPages, &request);
    if (count < 0) {
      spans = {pages_};
      return;
    }
    for (const PageRun &run : std::span(runs).first(count))
      add_span(spans, {run.start - address_, run.end - address_});
  }
}

std::vector<Span> WriteWatch::take() {
  has_scanned_ = pays();
  if (!has_scanned_) {
    book(size_, 0);
    open_bytes_ = size_;
    return {{0, size_}};
  }
  std::vector<Span> spans;
  scan(spans);
  size_t written = 0;
  for (const Span &span : spans)
    written += span.size();
  const size_t faulted = written - std::min(written, std::exchange(open_bytes_, 0));
  book(size_, faulted > 0 ? faulted + kBytesForFileSearch : 0);
  is_broken_ = written > 0 && may_have_pinned_pages();
  // The pages at the ends have other owners too.
  if (pages_.start > 0)
    spans.insert(spans.begin(), {0, pages_.start});
  if (pages_.end < size_)
    spans.push_back({pages_.end, size_});
  return spans;
}

void WriteWatch::put_back(Span span) {
  const size_t page = getpagesize();
  const size_t start = std::max(span.start, pages_.start), end = std::min(span.end, pages_.end);
  if (start >= end)
    return;
  const size_t first = (address_ + start) / page, last = (address_ + end - 1) / page;
  uffdio_writeprotect request = {.range = {first * page, (last + 1 - first) * page}};
  is_broken_ |= ioctl(watch_files().faults, UFFDIO_WRITEPROTECT, &request) != 0;
  open_bytes_ += request.range.len;
}

void WriteWatch::note_changed(size_t bytes) {
  if (!has_scanned_)
    book(0, bytes);
}

void WriteWatch::book(size_t compared, size_t written) {
  const auto bound = static_cast<std::int64_t>(size_) * kComparisonsInFault * kRewritesRemembered;
  savings_ += static_cast<std::int64_t>(compared) -
              static_cast<std::int64_t>(written) * kComparisonsInFault;
  savings_ = std::clamp(savings_, -bound, bound);
}

}  // namespace cutocl::runtime
