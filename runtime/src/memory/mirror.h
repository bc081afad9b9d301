// A device's copy of host memory that it cannot work on in place.
//
// The host may write to one part while kernels write to another, so a twin of what both sides last
// agreed on tells who has changed what. Any thread may call it, and no call waits for a stream.
#pragma once

#include <atomic>
#include <mutex>

#include "memory/shadow.h"
#include "memory/write_watch.h"

namespace cutocl::runtime {

/// Keeps an error that no call is there to return, for the next one that synchronises.
class SharingErrors {
public:
  void keep(Error error);
  /// Throws it, once.
  void report();

private:
  std::mutex mutex_;
  std::optional<Error> error_;
};

class Mirror : public std::enable_shared_from_this<Mirror> {
public:
  Mirror(const DeviceContext &context, Sharing &sharing, SharingErrors &errors, char *host,
         size_t size, ClBuffer buffer, size_t offset);

  /// Gives the device the host's changes. `is_quiet` says that kernels have no changes of their own
  /// that the host lacks, and are making none.
  void send(bool is_quiet);
  /// Gives the host the device's changes.
  void fetch();
  /// The same, but quicker, from a device that has no work and gets none meanwhile.
  void fetch_from_idle();
  /// Whether the device has changes that the host lacks.
  bool has_news();

  /// Some of the host's bytes, as they were at one moment.
  struct Change {
    size_t start = 0;
    std::string bytes;
  };
  /// The host's changes, if there are some and all lie within one aligned word of 8 bytes.
  std::optional<Change> lone_change();
  /// These reach a running kernel. They use no kernel of their own, which might find no room.
  void deliver(const Change &change);
  void deliver_all();

  /// False also if another thread is at work on it.
  bool is_sent();

  /// From now on only the pages that the host writes are compared, if the system can tell them.
  /// Nothing but the host's processors may write to the memory then, unless note_written() follows.
  void watch_host();
  void stop_watching_host();
  void note_written(Span span);
  /// Whether is_sent() is likely to compare little. False if another thread is at work on it.
  bool is_watching_host();

  /// The host's memory is going away, so calls that are still queued must do nothing.
  void detach();

  /// The host has all that kernels wrote if these are equal.
  std::atomic<std::uint64_t> writes_queued = 0, writes_fetched = 0;
  bool is_ahead() const { return writes_queued != writes_fetched; }

  const size_t size;
  const ClBuffer buffer;
  const size_t offset;

private:
  /// They hold all of the host's changes. The watch forgets them, unless they are put back.
  std::vector<Span> take_changes();
  void put_back(Span span);
  /// Sends the parts that differ, and returns their size.
  size_t send_changes(Span span, bool is_quiet);
  void send_range(size_t start, size_t end, bool is_quiet);
  /// Returns about how many bytes had changed.
  size_t fetch_range(size_t start, size_t end);
  void note_twin_changed(Span span);
  /// Hands each piece of the device's bytes to `take`, with its start.
  template <class Take> void read_range(size_t start, size_t end, const Take &take);
  void write_from_twin(size_t start, size_t end);
  [[nodiscard]] size_t first_change(size_t start) const;

  SharingErrors &errors_;
  const ClQueue queue_;
  const std::shared_ptr<Patcher> patcher_;
  const std::shared_ptr<Landing> landing_;  // null for a small one
  std::mutex mutex_;
  char *host_;
  std::unique_ptr<char[]> twin_;  // null until the first send
  std::unique_ptr<WriteWatch> watch_;
  std::unique_ptr<Shadow> shadow_;  // while kernels change little
};

}  // namespace cutocl::runtime
