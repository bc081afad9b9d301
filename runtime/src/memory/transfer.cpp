// Finds what lies at each end of a copy or fill, and picks the OpenCL command for it.
#include "memory/transfer.h"

#include <algorithm>
#include <cstring>

namespace cutocl::runtime {
namespace {

/// One end of a copy of rows: host memory, or a place in a buffer.
struct End {
  char *host = nullptr;
  cl_mem buffer = nullptr;
  size_t offset = 0, pitch = 0;
  Heap *heap = nullptr;  // of the buffer
  bool is_pageable = false;
};

struct Rows {
  size_t width, height;
};

constexpr size_t kLargeFillBytes = 8 << 20;
/// CUDA takes this much of a pageable source at once, without waiting for the stream.
constexpr size_t kLargestSetAside = 64 << 10;

using Triple = std::array<size_t, 3>;

bool is_empty(const cudaExtent &extent) { return !extent.width || !extent.height || !extent.depth; }

/// Returns the allocation that the box lies in, if any.
const Allocation *validate(Memory &memory, const Strided &box, const cudaExtent &extent) {
  require(box.start != nullptr);
  require(extent.height == 1 || box.row_pitch >= extent.width, cudaErrorInvalidPitchValue);
  const Allocation *allocation = memory.find(box.start);
  if (!allocation) {
    // The reserved addresses around a buffer would crash the host.
    const Allocation *near = memory.find_near(box.start);
    require(!near || near->kind != MemoryKind::Device);
  } else if (allocation->kind != MemoryKind::Registered) {
    using Wide = unsigned __int128;
    const Wide span = Wide{extent.depth - 1} * box.slice_pitch +
                      Wide{extent.height - 1} * box.row_pitch + extent.width;
    require(span <= static_cast<size_t>(allocation->address + allocation->size - box.start));
  }
  return allocation;
}

/// Folds the dimensions in which both boxes are contiguous, so that most copies are one command.
void flatten(cudaExtent &extent, const Strided &a, const Strided &b) {
  if (a.slice_pitch == a.row_pitch * extent.height && b.slice_pitch == b.row_pitch * extent.height)
    extent = {extent.width, extent.height * extent.depth, 1};
  if (a.row_pitch == extent.width && b.row_pitch == extent.width)
    extent = {extent.width * extent.height, 1, extent.depth};
}

/// Waits for all that the stream's next command would wait for.
void catch_up(Stream &stream) {
  stream.order();
  stream.finish();
}

/// Managed memory is copied by the device, and so in the stream's order, unless the copy waits
/// anyway.
bool is_reached_on_host(const Allocation *allocation, bool will_wait) {
  return !allocation || (allocation->kind != MemoryKind::Device &&
                         (will_wait || allocation->kind != MemoryKind::Managed));
}

End find_end(Memory &memory, Heap &heap, Stream &stream, const Strided &box, size_t slice,
             Access access, bool will_wait) {
  char *start = box.start + slice * box.slice_pitch;
  Allocation *allocation = memory.find(start);
  if (is_reached_on_host(allocation, will_wait))
    return {.host = start,
            .pitch = box.row_pitch,
            .is_pageable = !allocation || allocation->kind == MemoryKind::Managed};
  const bool is_device = allocation->kind == MemoryKind::Device;
  Heap &lender = is_device ? *allocation->owner : heap;
  const Location location = memory.lending.lend(*allocation, start, lender, stream, access);
  return {nullptr, location.buffer, static_cast<size_t>(location.offset), box.row_pitch, &lender};
}

/// The host's memory must be up to date where the copy reads or writes it. One that ends there may
/// also be what the host is watching for, and then all of it must be.
void publish_before(Lending &lending, Stream &stream, const Allocation *to, const Allocation *from,
                    bool will_wait) {
  const auto is_stale = [&](const Allocation *end) {
    return end && is_reached_on_host(end, will_wait) && lending.is_ahead(*end);
  };
  const bool is_needed = is_stale(to) || is_stale(from);
  if (will_wait && is_needed)
    catch_up(stream);
  if (is_needed || (!will_wait && to->kind != MemoryKind::Device && !to->prefers_device))
    lending.publish(stream);
}

void enqueue_host_copy(cl_command_queue queue, const End &device, const End &host, Rows rows,
                       bool is_upload, cl_bool blocks, cl_event *event) {
  const Triple origin = {device.offset, 0, 0}, zero = {}, region = {rows.width, rows.height, 1};
  if (rows.height == 1 && is_upload)
    CUTOCL_CALL(clEnqueueWriteBuffer, queue, device.buffer, blocks, device.offset, rows.width,
                host.host, 0, nullptr, event);
  else if (rows.height == 1)
    CUTOCL_CALL(clEnqueueReadBuffer, queue, device.buffer, blocks, device.offset, rows.width,
                host.host, 0, nullptr, event);
  else if (is_upload)
    CUTOCL_CALL(clEnqueueWriteBufferRect, queue, device.buffer, blocks, origin.data(), zero.data(),
                region.data(), device.pitch, 0, host.pitch, 0, host.host, 0, nullptr, event);
  else
    CUTOCL_CALL(clEnqueueReadBufferRect, queue, device.buffer, blocks, origin.data(), zero.data(),
                region.data(), device.pitch, 0, host.pitch, 0, host.host, 0, nullptr, event);
}

void copy_with_host(Stream &stream, const End &device, const End &host, Rows rows, bool is_upload,
                    bool is_synchronous) {
  Staging &staging = device.heap->staging;
  if (is_synchronous || host.is_pageable)
    stream.clear_the_way();
  if (cl_event *event = stream.track("copy", is_upload ? "host to device" : "device to host")) {
    enqueue_host_copy(stream.begin(), device, host, rows, is_upload, CL_FALSE, event);
  } else if (host.is_pageable && rows.height == 1 && staging.is_worthwhile(rows.width)) {
    staging.copy(stream, device.buffer, device.offset, host.host, rows.width, is_upload);
  } else if (!is_upload && (is_synchronous || host.is_pageable)) {
    stream.run_blocking([&](cl_command_queue queue) {
      enqueue_host_copy(queue, device, host, rows, false, CL_TRUE, nullptr);
    });
  } else {
    // A blocking write need not have reached the device on return, so it too ends in a wait.
    enqueue_host_copy(stream.begin(), device, host, rows, is_upload, CL_FALSE, nullptr);
  }
  if (is_synchronous || host.is_pageable)
    stream.finish();
  else
    stream.flush();
}

void enqueue_device_copy(Stream &stream, const End &to, const End &from, Rows rows) {
  cl_command_queue queue = stream.begin();
  cl_event *event = stream.track("copy", "device to device");
  const Triple source = {from.offset, 0, 0}, target = {to.offset, 0, 0},
               region = {rows.width, rows.height, 1};
  if (rows.height == 1)
    CUTOCL_CALL(clEnqueueCopyBuffer, queue, from.buffer, to.buffer, from.offset, to.offset,
                rows.width, 0, nullptr, event);
  else
    CUTOCL_CALL(clEnqueueCopyBufferRect, queue, from.buffer, to.buffer, source.data(),
                target.data(), region.data(), from.pitch, 0, to.pitch, 0, 0, nullptr, event);
  stream.flush();
}

/// A buffer for packed rows. OpenCL keeps it until the commands that use it are done.
ClBuffer make_scratch(const DeviceContext &context, Rows rows) {
  return ClBuffer(CUTOCL_MAKE(clCreateBuffer, context.handle, CL_MEM_READ_WRITE,
                              rows.width * rows.height, nullptr));
}

void copy_on_device(Stream &stream, const End &to, const End &from, Rows rows) {
  const size_t distance = std::max(to.offset, from.offset) - std::min(to.offset, from.offset);
  if (to.buffer == from.buffer && distance == 0 && (rows.height == 1 || to.pitch == from.pitch))
    return stream.order();
  // Within one buffer, OpenCL refuses ranges that overlap and pitches that differ.
  if (to.buffer != from.buffer || (rows.height == 1 && distance >= rows.width))
    return enqueue_device_copy(stream, to, from, rows);
  const ClBuffer scratch = make_scratch(stream.context, rows);
  const End between = {.buffer = scratch, .pitch = rows.width};
  enqueue_device_copy(stream, between, from, rows);
  enqueue_device_copy(stream, to, between, rows);
}

/// For memory of a device other than the stream's, which OpenCL reaches only through the host.
void copy_across_devices(Stream &stream, const End &to, const End &from, Rows rows) {
  catch_up(stream);
  std::vector<char> bytes(to.buffer && from.buffer ? rows.width * rows.height : 0);
  const End between = {.host = bytes.data(), .pitch = rows.width, .is_pageable = true};
  if (from.buffer)
    copy_with_host(from.heap->streams.legacy(), from, to.buffer ? between : to, rows, false, true);
  if (to.buffer)
    copy_with_host(to.heap->streams.legacy(), to, from.buffer ? between : from, rows, true, true);
}

void copy_rows(Stream &stream, const End &to, const End &from, Rows rows, bool is_synchronous) {
  const auto is_foreign = [&](const End &end) {
    return end.heap && &end.heap->context != &stream.context;
  };
  if (is_foreign(to) || is_foreign(from)) {
    copy_across_devices(stream, to, from, rows);
  } else if (to.buffer && from.buffer) {
    copy_on_device(stream, to, from, rows);
  } else if (to.buffer && from.is_pageable && !is_synchronous && rows.height == 1 &&
             rows.width <= kLargestSetAside && to.heap->streams.has_pending_functions()) {
    const ClBuffer bytes(CUTOCL_MAKE(clCreateBuffer, stream.context.handle,
                                     cl_mem_flags{CL_MEM_COPY_HOST_PTR}, rows.width, from.host));
    enqueue_device_copy(stream, to, {.buffer = bytes}, rows);
  } else if (to.buffer) {
    copy_with_host(stream, to, from, rows, true, is_synchronous);
  } else if (from.buffer) {
    copy_with_host(stream, from, to, rows, false, is_synchronous);
  } else {
    catch_up(stream);
    stream.monitor.check_faults();
    for (size_t row = 0; row < rows.height; ++row)
      std::memmove(to.host + row * to.pitch, from.host + row * from.pitch, rows.width);
  }
}

void fill_range(Stream &stream, cl_mem buffer, size_t offset, size_t size, const Fill &fill) {
  static constexpr std::array<char, 4096> kZeros = {};
  if (stream.context.device.quirks.fills_by_kernel && fill.value == 0 && size <= kZeros.size()) {
    cl_command_queue queue = stream.begin();
    CUTOCL_CALL(clEnqueueWriteBuffer, queue, buffer, CL_FALSE, offset, size, kZeros.data(), 0,
                nullptr, stream.track("fill", "memset"));
    return stream.flush();
  }
  // Drivers store a pattern at a time, so the widest that fits is the fastest.
  std::array<char, 16> pattern = {};
  // A large range gets the widest pattern, between ends that are filled apart.
  const size_t head = -offset % pattern.size(), tail = (offset + size) % pattern.size();
  if (size >= kLargeFillBytes && head + tail > 0) {
    fill_range(stream, buffer, offset + head, size - head - tail, fill);
    if (head > 0)
      fill_range(stream, buffer, offset, head, fill);
    if (tail > 0)
      fill_range(stream, buffer, offset + size - tail, tail, fill);
    return;
  }
  for (size_t i = 0; i < pattern.size(); i += fill.value_size)
    std::memcpy(&pattern[i], &fill.value, fill.value_size);
  size_t pattern_size = pattern.size();
  while ((offset | size) % pattern_size != 0)
    pattern_size /= 2;
  cl_command_queue queue = stream.begin();
  CUTOCL_CALL(clEnqueueFillBuffer, queue, buffer, pattern.data(), pattern_size, offset, size, 0,
              nullptr, stream.track("fill", "memset"));
  stream.start();
}

void fill_rows(Stream &stream, const End &to, Rows rows, const Fill &fill) {
  if (rows.height == 1)
    return fill_range(stream, to.buffer, to.offset, rows.width, fill);
  const ClBuffer scratch = make_scratch(stream.context, rows);
  fill_range(stream, scratch, 0, rows.width * rows.height, fill);
  enqueue_device_copy(stream, to, {.buffer = scratch, .pitch = rows.width}, rows);
}

}  // namespace

void validate(Memory &memory, const Copy &copy, cudaMemcpyKind kind) {
  require(static_cast<unsigned>(kind) <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
  if (is_empty(copy.extent))
    return;
  const Allocation *to = validate(memory, copy.to, copy.extent);
  const Allocation *from = validate(memory, copy.from, copy.extent);
  // The addresses decide the direction, but what is said to be on the device must be known to it.
  require(to || (kind != cudaMemcpyHostToDevice && kind != cudaMemcpyDeviceToDevice));
  require(from || (kind != cudaMemcpyDeviceToHost && kind != cudaMemcpyDeviceToDevice));
}

void validate(Memory &memory, const Fill &fill) {
  require(fill.value_size == 1 || fill.value_size == 2 || fill.value_size == 4);
  require(is_empty(fill.extent) || validate(memory, fill.to, fill.extent));
}

bool enqueue(Memory &memory, Heap &heap, Stream &stream, const Copy &copy, bool is_synchronous) {
  if (is_empty(copy.extent))
    return false;
  cudaExtent extent = copy.extent;
  flatten(extent, copy.to, copy.from);
  Allocation *target = memory.find(copy.to.start);
  const Allocation *source = memory.find(copy.from.start);
  // The host's copy of a constant can follow a copy that is over when this call returns.
  const bool is_followed = target && target->contents.are_current && extent.height == 1 &&
                           extent.depth == 1 && target->owner == &heap &&
                           is_reached_on_host(source, /*will_wait=*/false) &&
                           (!source || is_synchronous) && !heap.streams.has_pending_functions();
  const bool will_wait = is_synchronous || !target || !source;
  const bool target_is_hosts =
      target && target->kind != MemoryKind::Device && !target->prefers_device;
  publish_before(memory.lending, stream, target, source, will_wait);
  bool has_waited = false;
  for (size_t slice = 0; slice < extent.depth; ++slice) {
    const End from = find_end(memory, heap, stream, copy.from, slice, Access::Read, will_wait);
    const End to = find_end(memory, heap, stream, copy.to, slice,
                            is_followed ? Access::Read : Access::Write, will_wait);
    copy_rows(stream, to, from, {extent.width, extent.height}, is_synchronous);
    if (target && to.is_pageable && from.buffer) {
      const size_t start = to.host - target->address;
      memory.lending.note_copy_to_host(
          *target, {start, start + (extent.height - 1) * to.pitch + extent.width});
    }
    has_waited = (is_synchronous && (to.host || from.host)) || to.is_pageable;
  }
  if (is_followed)
    target->contents.bytes.replace(copy.to.start - target->address, extent.width, copy.from.start,
                                   extent.width);
  if (target && target->images)
    target->images->note_write(target->owner == &heap ? &stream : nullptr);
  if (!will_wait && target_is_hosts)
    stream.note_write_to_host();
  return has_waited;
}

Stream *enqueue(Memory &memory, Heap &heap, Stream &stream, const Fill &fill, bool is_synchronous) {
  if (is_empty(fill.extent))
    return nullptr;
  Allocation &allocation = deref(memory.find(fill.to.start));
  const bool is_device = allocation.kind == MemoryKind::Device;
  const bool is_foreign = is_device && allocation.owner != &heap;
  if (is_foreign)
    catch_up(stream);
  Heap &lender = is_foreign ? *allocation.owner : heap;
  Stream &worker = is_foreign ? lender.streams.legacy() : stream;
  cudaExtent extent = fill.extent;
  flatten(extent, fill.to, fill.to);
  for (size_t slice = 0; slice < extent.depth; ++slice) {
    const Location at = memory.lending.lend(allocation, fill.to.start + slice * fill.to.slice_pitch,
                                            lender, worker, Access::Write);
    const End to = {nullptr, at.buffer, static_cast<size_t>(at.offset), fill.to.row_pitch};
    fill_rows(worker, to, {extent.width, extent.height}, fill);
  }
  if (allocation.images)
    allocation.images->note_write(&worker);
  if (!is_foreign && (!is_synchronous || is_device))
    return nullptr;
  worker.finish();
  return &worker;
}

void write_now(const Allocation &allocation, const void *bytes, size_t size) {
  cl_command_queue queue = allocation.owner->context.service_queue;
  // The driver may wait for a held kernel that uses the block.
  allocation.owner->streams.monitor.output.release();
  CUTOCL_CALL(clEnqueueWriteBuffer, queue, allocation.piece.block->buffer, CL_TRUE,
              allocation.offset_in_block(), size, bytes, 0, nullptr, nullptr);
  CUTOCL_CALL(clFinish, queue);
}

}  // namespace cutocl::runtime
