// Pairs each buffer with addresses that the host cannot touch.
#include "memory/buffer_allocator.h"

#include "memory/addresses.h"

namespace cutocl::runtime {
namespace {

class BufferBlock : public Block {
public:
  BufferBlock(BlockEpoch &epoch, const DeviceContext &context, size_t size)
      : Block(epoch, Backing::Buffer, size, kGuardBytes - 1) {
    buffer =
        ClBuffer(CUTOCL_MAKE(clCreateBuffer, context.handle, CL_MEM_READ_WRITE, size, nullptr));
    if (context.device.quirks.allocates_at_first_use) {
      CUTOCL_CALL(clEnqueueMigrateMemObjects, context.service_queue, 1, buffer.list(),
                  CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, 0, nullptr, nullptr);
      CUTOCL_CALL(clFinish, context.service_queue);
    }
    address = map_addresses(size, /*is_usable=*/false);
  }
  ~BufferBlock() override { unmap_addresses(address, size); }
};

class BufferAllocator : public Allocator {
public:
  Backing backing_for(const Device &device, MemoryKind kind, bool prefers_device) const override {
    if (suits_pinning(device, kind, prefers_device))
      return Backing::Pinned;
    return kind == MemoryKind::Device ? Backing::Buffer : Backing::Host;
  }

  bool has_storable_pointers() const override { return false; }
  void expose_blocks(const DeviceContext &, cl_kernel) const override {}
  bool takes_any_address(const Device &) const override { return false; }

private:
  std::shared_ptr<Block> make_own_block(const DeviceContext &context, Backing,
                                        size_t size) override {
    return std::make_shared<BufferBlock>(epoch_, context, size);
  }
};

}  // namespace

std::unique_ptr<Allocator> make_buffer_allocator() { return std::make_unique<BufferAllocator>(); }

}  // namespace cutocl::runtime
