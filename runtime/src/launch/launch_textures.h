// Lets one launch find its textures.
//
// A kernel reaches descriptors and texels as offsets from one argument. With SVM that is null, and
// the offsets are addresses. With buffers it holds the descriptors, in which the device itself
// enters how far away it has the texels. Where a kernel cannot reach those, they are copied.
#pragma once

#include "launch/texture_copies.h"

namespace cutocl::runtime {

class LaunchTextures {
public:
  /// A kernel with a table of addresses would look the device's own addresses up in it.
  LaunchTextures(Memory &memory, Heap &heap, const Textures &textures, Stream &stream,
                 bool uses_textures, bool has_address_table);

  /// Whether each texture reference needs a snapshot(), rather than its variable.
  bool takes_snapshots() const { return is_surveyed_; }
  /// A buffer that holds the reference as it now is.
  cl_mem snapshot(textureReference reference);
  /// The descriptor as the reference's variable must have it.
  cutoclTexture include(const cutoclTexture &texture);
  /// The argument, once all references have been given.
  cl_mem start();

  /// Call these just before and after the kernel is queued.
  void open();
  void close();

private:
  /// Descriptors in a buffer, a slot apart.
  struct Holder {
    ClBuffer buffer;
    size_t offset = 0, count = 0;
  };

  void lend(const cutoclTexture &texture);

  Memory &memory_;
  Heap &heap_;
  const Textures &textures_;
  Stream &stream_;
  bool is_surveyed_ = false;
  std::optional<TextureCopies> copies_;
  cl_mem start_ = nullptr;
  std::vector<Holder> holders_;
  std::map<const Allocation *, AddressRange> ranges_;
  std::optional<AddressTable> table_;
};

}  // namespace cutocl::runtime
