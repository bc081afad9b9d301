// The bus moves one chunk of a ring while all threads copy slices of the next. Each command leaves
// the bus idle for some microseconds, which calls for large chunks; sharing each among the threads
// keeps the ring small, which matters because pinning costs more than copying.
#include "memory/staging.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <thread>

namespace cutocl::runtime {
namespace {

constexpr size_t kSliceBytes = 128 << 10;
constexpr size_t kSmallestChunk = 256 << 10, kLargestChunk = 4 << 20;
constexpr size_t kRingChunks = 4;
constexpr size_t kBytesPerHelper = 512 << 10;
constexpr size_t kMaxHelpers = 8;

struct StagedRange {
  cl_mem buffer;
  size_t offset;
  char *host;
  size_t size;
  bool is_upload;
};

class StagedCopy {
public:
  StagedCopy(cl_command_queue queue, const StagedRange &range, char *ring, size_t chunk_bytes)
      : queue_(queue), range_(range), ring_(ring), chunk_bytes_(chunk_bytes),
        chunks_((range.size + chunk_bytes - 1) / chunk_bytes), copied_(chunks_) {}

  /// Drives the bus, and copies whatever no helper has taken.
  void lead() {
    try {
      range_.is_upload ? upload() : download();
    } catch (const Error &error) {
      failure = error;
      next_ = range_.size;
      clFinish(queue_);  // the bus must be done with the ring
    }
  }

  /// Waiting spins, as the driver's does, since a chunk passes sooner than a thread wakes.
  void help() {
    while (next_ < range_.size)
      copy_slice_before(open_chunks_);
  }

  std::optional<Error> failure;

private:
  void copy_slice_before(size_t end_chunk) {
    size_t start = next_;
    if (start >= std::min(range_.size, end_chunk * chunk_bytes_))
      return std::this_thread::yield();
    if (!next_.compare_exchange_strong(start, start + kSliceBytes))
      return;
    const size_t size = std::min(kSliceBytes, range_.size - start);
    char *host = range_.host + start, *pinned = pinned_at(start);
    std::memcpy(range_.is_upload ? pinned : host, range_.is_upload ? host : pinned, size);
    copied_[start / chunk_bytes_] += size;
  }

  void upload() {
    open_chunks_ = kRingChunks;
    for (size_t chunk = 0; chunk < chunks_; ++chunk) {
      await_slices(chunk);
      move(chunk);
      if (chunk > 0) {
        await_bus(chunk - 1);
        ++open_chunks_;
      }
    }
    await_bus(chunks_ - 1);
  }

  void download() {
    for (size_t chunk = 0; chunk < std::min(kRingChunks, chunks_); ++chunk)
      move(chunk);
    for (size_t chunk = 0; chunk < chunks_; ++chunk) {
      await_bus(chunk);
      ++open_chunks_;
      if (chunk > 0 && chunk - 1 + kRingChunks < chunks_) {
        await_slices(chunk - 1);
        move(chunk - 1 + kRingChunks);
      }
    }
    for (size_t chunk = chunks_ - std::min(kRingChunks, chunks_); chunk < chunks_; ++chunk)
      await_slices(chunk);
  }

  char *pinned_at(size_t start) const { return ring_ + start % (kRingChunks * chunk_bytes_); }
  size_t size_of(size_t chunk) const {
    return std::min(chunk_bytes_, range_.size - chunk * chunk_bytes_);
  }

  void move(size_t chunk) {
    const size_t start = chunk * chunk_bytes_;
    cl_event *event = moving_[chunk % kRingChunks].out();
    if (range_.is_upload)
      CUTOCL_CALL(clEnqueueWriteBuffer, queue_, range_.buffer, CL_FALSE, range_.offset + start,
                  size_of(chunk), pinned_at(start), 0, nullptr, event);
    else
      CUTOCL_CALL(clEnqueueReadBuffer, queue_, range_.buffer, CL_FALSE, range_.offset + start,
                  size_of(chunk), pinned_at(start), 0, nullptr, event);
    CUTOCL_CALL(clFlush, queue_);
  }

  void await_bus(size_t chunk) {
    const ClEvent moving = std::exchange(moving_[chunk % kRingChunks], {});
    CUTOCL_CALL(clWaitForEvents, 1, moving.list());
  }

  void await_slices(size_t chunk) {
    while (copied_[chunk] < size_of(chunk))
      copy_slice_before(chunk + 1);
  }

  cl_command_queue queue_;
  const StagedRange range_;
  char *const ring_;
  const size_t chunk_bytes_, chunks_;
  std::array<ClEvent, kRingChunks> moving_;
  std::vector<std::atomic<size_t>> copied_;  // the bytes of each chunk that threads are done with
  std::atomic<size_t> open_chunks_ = 0;      // those that threads may copy
  std::atomic<size_t> next_ = 0;
};

}  // namespace

bool Staging::is_worthwhile(size_t size) const {
  return size >= kSmallestChunk && !context_.device.shares_host_memory;
}

void Staging::copy(Stream &stream, cl_mem buffer, size_t offset, char *host, size_t size,
                   bool is_upload) {
  const size_t chunk_bytes = std::clamp(std::bit_floor(size / 8), kSmallestChunk, kLargestChunk);
  // It is taken out, because another thread may copy while this one is unlocked.
  std::unique_ptr<Equipment> own = spare_ ? std::move(spare_) : std::make_unique<Equipment>();
  if (!own->ring || own->ring->size < kRingChunks * chunk_bytes)
    own->ring.emplace(context_, kRingChunks * chunk_bytes);
  stream.run_blocking([&](cl_command_queue queue) {
    CUTOCL_CALL(clFinish, queue);  // earlier work may still be writing the host's range
    StagedCopy copy(queue, {buffer, offset, host, size, is_upload}, own->ring->address,
                    chunk_bytes);
    own->helpers.run(
        std::min({kMaxHelpers, spare_cores(), size / kBytesPerHelper}), [&] { copy.lead(); },
        [&] { copy.help(); });
    if (copy.failure)
      fail(copy.failure->code, copy.failure->message);
  });
  spare_ = std::move(own);
}

}  // namespace cutocl::runtime
