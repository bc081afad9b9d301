// The bus moves one chunk of a ring while all threads copy slices of the next. Each command leaves
// the bus idle for some microseconds, which calls for large chunks; sharing each among the threads
// keeps the ring small, which matters because pinning costs more than copying.
#include "core/staging.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <thread>

#include "core/context.h"

namespace cutocl::runtime {
namespace {

constexpr size_t kSmallestStagedCopy = 4 << 20;
constexpr size_t kSliceBytes = 128 << 10;
constexpr size_t kSmallestChunk = 1 << 20, kLargestChunk = 4 << 20;
constexpr size_t kRingChunks = 4;
constexpr size_t kBytesPerThread = 1 << 20;
constexpr size_t kMaxThreads = 8;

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

  /// Copies slices between the host and the ring until there are no more. Waiting spins, as the
  /// driver's does, since a chunk passes in about the time that a sleeping thread takes to wake.
  void copy_slices(const std::stop_token &stop) {
    for (size_t start = 0; (start = next_.fetch_add(kSliceBytes)) < range_.size;) {
      const size_t chunk = start / chunk_bytes_, size = std::min(kSliceBytes, range_.size - start);
      for (; open_chunks_ <= chunk; std::this_thread::yield())
        if (stop.stop_requested())
          return;
      char *host = range_.host + start, *pinned = pinned_at(start);
      std::memcpy(range_.is_upload ? pinned : host, range_.is_upload ? host : pinned, size);
      copied_[chunk] += size;
    }
  }

  void upload() {
    open_chunks_ = kRingChunks;
    for (size_t chunk = 0; chunk < chunks_; ++chunk) {
      await_threads(chunk);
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
        await_threads(chunk - 1);
        move(chunk - 1 + kRingChunks);
      }
    }
  }

private:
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

  void await_threads(size_t chunk) const {
    while (copied_[chunk] < size_of(chunk))
      std::this_thread::yield();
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

void run_staged(StagedCopy &copy, const StagedRange &range) {
  const size_t spare_cores = std::max(2U, std::thread::hardware_concurrency()) - 1;
  // After a failure, the threads are stopped as they are destroyed.
  std::vector<std::jthread> threads(
      std::min({kMaxThreads, spare_cores, range.size / kBytesPerThread}));
  for (std::jthread &thread : threads)
    thread = std::jthread([&](const std::stop_token &stop) { copy.copy_slices(stop); });
  range.is_upload ? copy.upload() : copy.download();
  for (std::jthread &thread : threads)
    thread.join();
}

}  // namespace

bool Staging::is_worthwhile(size_t size) const {
  return size >= kSmallestStagedCopy && !context_.device.shares_host_memory;
}

void Staging::copy(Stream &stream, cl_mem buffer, size_t offset, char *host, size_t size,
                   bool is_upload) {
  const size_t chunk_bytes = std::clamp(std::bit_floor(size / 16), kSmallestChunk, kLargestChunk);
  // The ring is taken out, because another thread may copy while this one is unlocked.
  std::unique_ptr<Block> ring = std::move(spare_ring_);
  if (!ring || ring->size < kRingChunks * chunk_bytes)
    ring = std::make_unique<Block>(context_, Backing::Pinned, kRingChunks * chunk_bytes);
  stream.run_blocking([&](cl_command_queue queue) {
    CUTOCL_CALL(clFinish, queue);  // earlier work may still be writing the host's range
    const StagedRange range = {buffer, offset, host, size, is_upload};
    StagedCopy copy(queue, range, ring->address, chunk_bytes);
    try {
      run_staged(copy, range);
    } catch (...) {
      clFinish(queue);  // the bus must be done with the ring before that is freed
      throw;
    }
  });
  spare_ring_ = std::move(ring);
}

}  // namespace cutocl::runtime
