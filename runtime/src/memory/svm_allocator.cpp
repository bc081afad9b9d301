// Allocates shared virtual memory, and tells kernels of all that they may reach.
#include "memory/svm_allocator.h"

#include <map>
#include <vector>

namespace cutocl::runtime {
namespace {

constexpr cl_uint kSvmAlignment = 128;  // the most that every driver accepts

using SvmOwners = std::map<void *, cl_context>;

/// It gets its buffer afterwards, so that the memory is returned if that fails.
class SvmBlock : public Block {
public:
  SvmBlock(BlockEpoch &epoch, ClContext context, Backing backing, size_t size, SvmOwners &owners)
      : Block(epoch, backing, size), context_(std::move(context)), owners_(owners) {
    const cl_svm_mem_flags grain = backing == Backing::FineSvm ? CL_MEM_SVM_FINE_GRAIN_BUFFER : 0;
    address =
        static_cast<char *>(clSVMAlloc(context_, CL_MEM_READ_WRITE | grain, size, kSvmAlignment));
    require(address != nullptr, cudaErrorMemoryAllocation);
  }

  ~SvmBlock() override {
    buffer = {};
    owners_.erase(address);
    clSVMFree(context_, address);
  }

private:
  const ClContext context_;
  SvmOwners &owners_;
};

class SvmAllocator : public Allocator {
public:
  Backing backing_for(const Device &device, MemoryKind kind, bool prefers_device) const override {
    // A GPU keeps fine-grained memory on the host, which is too slow for cudaMalloc.
    if (device.has_fine_svm() && (kind != MemoryKind::Device || device.is_cpu()))
      return Backing::FineSvm;
    return suits_pinning(device, kind, prefers_device) ? Backing::Pinned : Backing::CoarseSvm;
  }

  bool has_storable_pointers() const override { return true; }

  void expose_blocks(const DeviceContext &context, cl_kernel kernel) const override {
    std::vector<void *> addresses;
    for (const auto &[address, owner] : owners_)
      if (owner == context.handle)
        addresses.push_back(address);
    if (!addresses.empty())
      CUTOCL_CALL(clSetKernelExecInfo, kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                  addresses.size() * sizeof(void *), static_cast<const void *>(addresses.data()));
  }

  bool takes_any_address(const Device &device) const override { return device.is_cpu(); }

private:
  std::shared_ptr<Block> make_own_block(const DeviceContext &context, Backing backing,
                                        size_t size) override {
    const auto block = std::make_shared<SvmBlock>(epoch_, context.handle, backing, size, owners_);
    owners_.emplace(block->address, context.handle);
    block->buffer = ClBuffer(CUTOCL_MAKE(clCreateBuffer, context.handle,
                                         cl_mem_flags{CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR},
                                         size, block->address));
    return block;
  }

  SvmOwners owners_;
};

}  // namespace

std::unique_ptr<Allocator> make_svm_allocator() { return std::make_unique<SvmAllocator>(); }

}  // namespace cutocl::runtime
