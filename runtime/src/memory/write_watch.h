// Has Linux note which pages of a range get written, so that the others need no comparing.
//
// No signal is involved, and system calls write to the pages as usual. A device's write bypasses
// the page tables, so the watch ends in a process that may have pinned pages for one.
#pragma once

#include <cstdint>
#include <memory>

#include "memory/span.h"

namespace cutocl::runtime {

class WriteWatch {
public:
  /// Null if the range is too small to gain, or if the system refuses, as it does before Linux 6.7
  /// and in many containers. No other watch may have its pages.
  static std::unique_ptr<WriteWatch> over(char *address, size_t size);
  WriteWatch(const WriteWatch &) = delete;
  ~WriteWatch();

  /// All that may have been written since the last call, in order.
  std::vector<Span> take();
  /// Has the next take() include it. Until then a write to it costs nothing extra.
  void put_back(Span span);
  /// So many of the bytes that take() gave had indeed changed.
  void note_changed(size_t bytes);
  /// The first write to a watched page costs far more than comparing it. So while the program
  /// rewrites much of the range between calls, take() gives all of it and watches nothing.
  [[nodiscard]] bool pays() const { return savings_ >= 0 && !is_broken_; }

private:
  WriteWatch(char *address, size_t size, Span pages);

  /// Adds the written ones among the pages, and protects them again.
  void scan(std::vector<Span> &spans) const;
  void book(size_t compared, size_t written);

  const std::uintptr_t address_;
  const size_t size_;
  const Span pages_;  // those that lie wholly in the range
  /// What watching all the time would have saved of late, in bytes compared. It starts with enough
  /// for one rewrite.
  std::int64_t savings_;
  size_t open_bytes_;  // that count as written without having cost a fault
  bool has_scanned_ = false, is_broken_ = false;
};

}  // namespace cutocl::runtime
