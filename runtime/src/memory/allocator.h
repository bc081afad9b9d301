// What device pointers are in this process, and what kernels can do with them.
#pragma once

#include <functional>
#include <memory>

#include "device/device_context.h"
#include "memory/block.h"

namespace cutocl::runtime {

enum class MemoryKind : std::uint8_t { Device, Managed, Pinned, Registered };

/// It must outlive its blocks.
class Allocator {
public:
  virtual ~Allocator() = default;

  /// `prefers_device` says that managed memory is to be mirrored, even where the device could reach
  /// it in place.
  virtual Backing backing_for(const Device &device, MemoryKind kind, bool prefers_device) const = 0;
  /// Takes the backings that backing_for() gives, and the host's two.
  std::shared_ptr<Block> make_block(const DeviceContext &context, Backing backing, size_t size);
  /// Changes whenever a block comes or goes, after which a kernel's remembered arguments may be
  /// stale.
  std::uint64_t block_epoch() const { return epoch_; }

  /// Whether a kernel can follow a pointer that it reads from memory, as a texture's descriptor has
  /// one.
  virtual bool has_storable_pointers() const = 0;
  /// Lets the kernel follow such pointers into all the blocks that the device has now.
  virtual void expose_blocks(const DeviceContext &context, cl_kernel kernel) const = 0;
  /// Whether the device's kernels can be given any address of the host's, known to us or not.
  virtual bool takes_any_address(const Device &device) const = 0;

protected:
  /// Whether memory of this kind is best kept in a pinned buffer, under any allocator.
  static bool suits_pinning(const Device &device, MemoryKind kind, bool prefers_device);
  virtual std::shared_ptr<Block> make_own_block(const DeviceContext &context, Backing backing,
                                                size_t size) = 0;

  BlockEpoch epoch_ = 1;
};

/// The allocator of the process. It is chosen at its first use, when most modules are known.
class ChosenAllocator {
public:
  explicit ChosenAllocator(std::function<std::unique_ptr<Allocator>()> choose)
      : choose_(std::move(choose)) {}

  Allocator &operator*() {
    if (!chosen_)
      chosen_ = choose_();
    return *chosen_;
  }
  Allocator *operator->() { return &**this; }

private:
  const std::function<std::unique_ptr<Allocator>()> choose_;
  std::unique_ptr<Allocator> chosen_;
};

}  // namespace cutocl::runtime
