// The blocks in the host's memory, which all allocators have in common.
#include "memory/allocator.h"

#include "device/pinned_buffer.h"
#include "memory/addresses.h"

namespace cutocl::runtime {
namespace {

class HostBlock : public Block {
public:
  HostBlock(BlockEpoch &epoch, size_t size) : Block(epoch, Backing::Host, size) {
    address = map_addresses(size, /*is_usable=*/true);
  }
  ~HostBlock() override { unmap_addresses(address, size); }
};

class PinnedBlock : public Block {
public:
  PinnedBlock(BlockEpoch &epoch, const DeviceContext &context, size_t size)
      : Block(epoch, Backing::Pinned, size), pinned_(context, size) {
    address = pinned_.address;
    buffer = pinned_.buffer;
  }

private:
  const PinnedBuffer pinned_;
};

}  // namespace

std::shared_ptr<Block> Allocator::make_block(const DeviceContext &context, Backing backing,
                                             size_t size) {
  if (backing == Backing::Host)
    return std::make_shared<HostBlock>(epoch_, size);
  if (backing == Backing::Pinned)
    return std::make_shared<PinnedBlock>(epoch_, context, size);
  return make_own_block(context, backing, size);
}

bool Allocator::suits_pinning(const Device &device, MemoryKind kind, bool prefers_device) {
  // NVIDIA's buffers on the host have the host's addresses, so stored pointers may lead there.
  return kind == MemoryKind::Pinned ||
         (kind != MemoryKind::Device && !prefers_device && has_buffers_on_host(device));
}

}  // namespace cutocl::runtime
