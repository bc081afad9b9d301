// Gets and returns each kind of backing.
#include "memory/block.h"

#include <atomic>
#include <map>

#include "memory/addresses.h"
#include "state/context.h"

namespace cutocl::runtime {
namespace {

constexpr cl_uint kSvmAlignment = 128;  // the most that every driver accepts

struct Registry {
  std::atomic<std::uint64_t> epoch = 1;  // a host task may drop the last hold on a block
  std::map<void *, cl_context> svm;
};

Registry &registry() {
  static Registry &instance = *new Registry;
  return instance;
}

/// From cl_nv_create_buffer. NVIDIA moves any other buffer to the device for a kernel.
using MakeNvidiaBuffer = cl_mem (*)(cl_context, cl_mem_flags, cl_bitfield, size_t, void *,
                                    cl_int *);
constexpr cl_bitfield kLocationHost = 1;

MakeNvidiaBuffer nvidia_buffer_maker(const Device &device) {
  return device.has_extension("cl_nv_create_buffer")
             ? reinterpret_cast<MakeNvidiaBuffer>(
                   clGetExtensionFunctionAddressForPlatform(device.platform, "clCreateBufferNV"))
             : nullptr;
}

}  // namespace

bool has_buffers_on_host(const Device &device) { return nvidia_buffer_maker(device) != nullptr; }

Block::Block(const Context &context, Backing backing, size_t size)
    : backing(backing), size(size), context_(context.handle), queue_(context.service_queue) {
  try {
    acquire(context.device);
  } catch (...) {
    release();
    throw;
  }
}

void Block::acquire(const Device &device) {
  ++registry().epoch;
  const auto make_buffer = [&](cl_mem_flags flags) {
    buffer =
        ClBuffer(CUTOCL_MAKE(clCreateBuffer, context_, CL_MEM_READ_WRITE | flags, size, address));
  };
  if (backing == Backing::Buffer) {
    make_buffer(0);
    if (device.quirks.allocates_at_first_use) {
      CUTOCL_CALL(clEnqueueMigrateMemObjects, queue_, 1, buffer.list(),
                  CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, 0, nullptr, nullptr);
      CUTOCL_CALL(clFinish, queue_);
    }
    address = map_addresses(size, /*is_usable=*/false);
  } else if (backing == Backing::Host) {
    address = map_addresses(size, /*is_usable=*/true);
  } else if (backing == Backing::Pinned) {
    if (const MakeNvidiaBuffer make = nvidia_buffer_maker(device))
      buffer = ClBuffer(checked_result("clCreateBufferNV", make, context_, CL_MEM_READ_WRITE,
                                       kLocationHost, size, nullptr));
    else
      make_buffer(CL_MEM_ALLOC_HOST_PTR);
    address = static_cast<char *>(CUTOCL_MAKE(clEnqueueMapBuffer, queue_, buffer, CL_TRUE,
                                              CL_MAP_READ | CL_MAP_WRITE, 0U, size, 0U, nullptr,
                                              nullptr));
  } else {
    const cl_svm_mem_flags grain = backing == Backing::FineSvm ? CL_MEM_SVM_FINE_GRAIN_BUFFER : 0;
    address =
        static_cast<char *>(clSVMAlloc(context_, CL_MEM_READ_WRITE | grain, size, kSvmAlignment));
    require(address != nullptr, cudaErrorMemoryAllocation);
    registry().svm.emplace(address, context_);
    make_buffer(CL_MEM_USE_HOST_PTR);
  }
}

void Block::release() {
  ++registry().epoch;
  if (!address)
    return;
  if (backing == Backing::Buffer || backing == Backing::Host) {
    unmap_addresses(address, size);
  } else if (backing == Backing::Pinned) {
    clEnqueueUnmapMemObject(queue_, buffer, address, 0, nullptr, nullptr);
    clFinish(queue_);
  } else {
    buffer = {};
    registry().svm.erase(address);
    clSVMFree(context_, address);
  }
}

bool Block::is_near(const char *pointer) const {
  const size_t guard = backing == Backing::Buffer ? kGuardBytes - 1 : 0;
  return pointer >= address - guard && pointer <= address + size + guard;
}

std::uint64_t block_epoch() { return registry().epoch; }

std::vector<void *> svm_addresses(cl_context context) {
  std::vector<void *> addresses;
  for (const auto &[address, owner] : registry().svm)
    if (owner == context)
      addresses.push_back(address);
  return addresses;
}

}  // namespace cutocl::runtime
