// Each thread alternates between two chunks: the bus moves one while the thread copies the other.
#include "core/staging.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <thread>

#include "core/context.h"

namespace cutocl::runtime {
namespace {

constexpr size_t kChunkBytes = 1 << 20;
constexpr size_t kBytesPerThread = 4 << 20;
constexpr size_t kMaxThreads = 8;

struct Transfer {
  cl_command_queue queue;
  cl_mem buffer;
  size_t offset;
  char *host;
  size_t size;
  bool is_upload;
  std::atomic<size_t> next = 0;
  std::atomic<cl_int> status = CL_SUCCESS;
};

struct Chunk {
  char *pinned;
  size_t start = 0, size = 0;
  ClEvent moving;
};

/// Starts the transfer's next part in this chunk. False if there is none.
bool start(Transfer &transfer, Chunk &chunk) {
  chunk.start = transfer.next.fetch_add(kChunkBytes);
  if (chunk.start >= transfer.size || transfer.status != CL_SUCCESS)
    return false;
  chunk.size = std::min(kChunkBytes, transfer.size - chunk.start);
  const size_t offset = transfer.offset + chunk.start;
  cl_int status = CL_SUCCESS;
  if (transfer.is_upload) {
    std::memcpy(chunk.pinned, transfer.host + chunk.start, chunk.size);
    status = clEnqueueWriteBuffer(transfer.queue, transfer.buffer, CL_FALSE, offset, chunk.size,
                                  chunk.pinned, 0, nullptr, chunk.moving.out());
  } else {
    status = clEnqueueReadBuffer(transfer.queue, transfer.buffer, CL_FALSE, offset, chunk.size,
                                 chunk.pinned, 0, nullptr, chunk.moving.out());
  }
  if (status == CL_SUCCESS)
    status = clFlush(transfer.queue);
  if (status != CL_SUCCESS)
    transfer.status = status;
  return status == CL_SUCCESS;
}

void complete(Transfer &transfer, Chunk &chunk) {
  const ClEvent moving = std::exchange(chunk.moving, {});
  if (!moving)
    return;
  if (const cl_int status = clWaitForEvents(1, moving.list()); status != CL_SUCCESS)
    transfer.status = status;
  else if (!transfer.is_upload)
    std::memcpy(transfer.host + chunk.start, chunk.pinned, chunk.size);
}

void run_lane(Transfer &transfer, const Block &lane) {
  Chunk chunks[] = {{lane.address}, {lane.address + kChunkBytes}};
  for (size_t turn = 0; start(transfer, chunks[turn]); turn ^= 1)
    complete(transfer, chunks[turn ^ 1]);
  for (Chunk &chunk : chunks)
    complete(transfer, chunk);
}

}  // namespace

bool Staging::is_worthwhile(size_t size) const {
  return size >= 2 * kBytesPerThread && !context_.device.shares_host_memory;
}

void Staging::copy(Stream &stream, cl_mem buffer, size_t offset, char *host, size_t size,
                   bool is_upload) {
  const size_t cores = std::max(1U, std::thread::hardware_concurrency());
  // The lanes are taken out, because another thread may copy while this one is unlocked.
  std::vector<std::unique_ptr<Block>> lanes(std::min({kMaxThreads, cores, size / kBytesPerThread}));
  for (std::unique_ptr<Block> &lane : lanes) {
    if (spare_lanes_.empty())
      spare_lanes_.push_back(std::make_unique<Block>(context_, Backing::Pinned, 2 * kChunkBytes));
    lane = std::move(spare_lanes_.back());
    spare_lanes_.pop_back();
  }
  stream.run_blocking([&](cl_command_queue queue) {
    CUTOCL_CALL(clFinish, queue);  // earlier work may still be writing the host's range
    Transfer transfer = {queue, buffer, offset, host, size, is_upload};
    {
      std::vector<std::jthread> helpers;
      for (size_t i = 1; i < lanes.size(); ++i)
        helpers.emplace_back([&, i] { run_lane(transfer, *lanes[i]); });
      run_lane(transfer, *lanes.front());
    }
    check("a staged copy", transfer.status);
  });
  std::ranges::move(lanes, std::back_inserter(spare_lanes_));
}

}  // namespace cutocl::runtime
