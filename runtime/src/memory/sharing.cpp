// Runs the kernels of sharing.cl.
#include "memory/sharing.h"

#include <unistd.h>

#include "base/multiples.h"
#include "sharing.cl.h"

namespace cutocl::runtime {
namespace {

constexpr size_t kBytesForEachShadowed = 64;

}  // namespace

View make_view(const DeviceContext &context, char *address, size_t size) {
  // A driver may copy host memory that is not whole pages. Oclgrind is to know the true bounds.
  const size_t page = context.device.quirks.simulates_memory ? 1 : getpagesize();
  const size_t lead = reinterpret_cast<std::uintptr_t>(address) % page;
  return {ClBuffer(CUTOCL_MAKE(clCreateBuffer, context.handle,
                               cl_mem_flags{CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR},
                               round_up(lead + size, page), address - lead)),
          lead};
}

Patcher::Patcher(const DeviceContext &context, BuildProgram build)
    : room_for_shadows(
          static_cast<std::int64_t>(context.device.global_bytes / kBytesForEachShadowed)),
      build_(std::move(build)), context_(context.handle), queue_(context.make_queue()) {}

ClKernel Patcher::kernel(const char *name) {
  const std::lock_guard lock(mutex_);
  if (!program_)
    program_ = build_(sharing_source);
  return ClKernel(CUTOCL_MAKE(clCreateKernel, program_, name));
}

ClBuffer Patcher::make_buffer(size_t size, const void *bytes) const {
  const cl_mem_flags flags = CL_MEM_READ_WRITE | (bytes ? CL_MEM_COPY_HOST_PTR : 0);
  return ClBuffer(CUTOCL_MAKE(clCreateBuffer, context_, flags, size, const_cast<void *>(bytes)));
}

void Patcher::start(cl_kernel kernel, size_t threads) {
  // PoCL compiles a kernel again for each size of group.
  constexpr size_t kGroup = 64;
  const size_t group = threads == 1 ? 1 : kGroup, all = round_up(threads, group);
  CUTOCL_CALL(clEnqueueNDRangeKernel, queue_, kernel, 1, nullptr, &all, &group, 0, nullptr,
              nullptr);
}

void Patcher::run(cl_kernel kernel, size_t threads) {
  start(kernel, threads);
  CUTOCL_CALL(clFinish, queue_);
}

void Patcher::run_and_read(cl_kernel kernel, size_t threads, cl_mem buffer,
                           std::span<cl_uint> words) {
  start(kernel, threads);
  CUTOCL_CALL(clEnqueueReadBuffer, queue_, buffer, CL_TRUE, 0, words.size_bytes(), words.data(), 0,
              nullptr, nullptr);
}

void Patcher::patch(cl_mem mirror, size_t start, const char *now, const char *before, size_t size) {
  const ClKernel patching = kernel("patch");
  const ClBuffer new_bytes = make_buffer(size, now), old_bytes = make_buffer(size, before);
  give_arguments(patching, mirror, cl_ulong{start}, cl_ulong{size}, cl_mem{new_bytes},
                 cl_mem{old_bytes});
  run(patching, size);
}

bool Patcher::works_in_place(cl_mem buffer, volatile int &host) {
  const ClKernel counting = kernel("count");
  give_arguments(counting, buffer);
  for (const int value : {100, 200}) {  // a driver may copy at the first use alone
    host = value;
    run(counting, 1);
    if (host != value + 1)
      return false;
  }
  return true;
}

const std::shared_ptr<Patcher> &Sharing::patcher() {
  if (!patcher_)
    patcher_ = std::make_shared<Patcher>(context_, build_);
  return patcher_;
}

const std::shared_ptr<Landing> &Sharing::landing() {
  if (!landing_)
    landing_ = std::make_shared<Landing>(context_);
  return landing_;
}

bool Sharing::is_in_place(Backing backing) {
  std::optional<bool> &answer = answers_[static_cast<size_t>(backing)];
  if (!answer)
    answer = find_out(backing);
  return *answer;
}

bool Sharing::find_out(Backing backing) {
  const Device &device = context_.device;
  if (backing == Backing::FineSvm || (backing == Backing::Host && device.is_cpu()) ||
      device.quirks.simulates_memory)
    return true;
  if (device.quirks.copies_host_buffers)
    return backing == Backing::Pinned && has_buffers_on_host(device);
  const std::shared_ptr<Block> block = allocator_->make_block(context_, backing, getpagesize());
  const ClBuffer buffer = backing == Backing::Host
                              ? make_view(context_, block->address, block->size).buffer
                              : block->buffer;
  return patcher()->works_in_place(buffer, *reinterpret_cast<int *>(block->address));
}

}  // namespace cutocl::runtime
