// Surveys the buffers that hold texels, as for a table of addresses.
#include "launch/launch_textures.h"

#include <cstring>

#include "memory/addresses.h"

namespace cutocl::runtime {

LaunchTextures::LaunchTextures(Memory &memory, Heap &heap, const Textures &textures, Stream &stream,
                               bool uses_textures, bool has_address_table)
    : memory_(memory), heap_(heap), textures_(textures), stream_(stream) {
  if (!uses_textures || memory.allocator->has_storable_pointers())
    return;
  is_surveyed_ = !has_address_table && heap.surveyor.can_reach_buffers();
  if (!is_surveyed_)
    copies_.emplace(memory, heap, textures, stream);
}

void LaunchTextures::lend(const cutoclTexture &texture) {
  // An object may outlive its memory, if it is not used.
  Allocation *texels = memory_.find(reinterpret_cast<const char *>(texture.data));
  if (!texels || ranges_.contains(texels))
    return;
  const Location at = memory_.lending.lend(*texels, texels->address, heap_, stream_, Access::Read);
  ranges_[texels] = {reinterpret_cast<std::uintptr_t>(texels->address), texels->size, at.buffer,
                     at.offset};
}

cl_mem LaunchTextures::snapshot(textureReference reference) {
  lend(reference.descriptor);
  holders_.push_back({buffer_of(heap_.context, &reference, sizeof reference),
                      offsetof(textureReference, descriptor), 1});
  return holders_.back().buffer;
}

cutoclTexture LaunchTextures::include(const cutoclTexture &texture) {
  return copies_ ? copies_->include(texture) : texture;
}

cl_mem LaunchTextures::start() {
  if (!is_surveyed_)
    return copies_ ? copies_->fill() : nullptr;
  std::vector<char> slots(kTextureSlotBytes);
  for (const auto &[handle, object] : textures_.objects) {
    lend(object.descriptor.first);
    slots.resize(std::max<size_t>(slots.size(), handle + kTextureSlotBytes));
    std::memcpy(&slots[handle], &object.descriptor, sizeof object.descriptor);
  }
  holders_.push_back({buffer_of(heap_.context, slots.data(), slots.size()), kTextureSlotBytes,
                      slots.size() / kTextureSlotBytes - 1});
  return start_ = holders_.back().buffer;
}

void LaunchTextures::open() {
  if (!start_)
    return;
  std::vector<AddressRange> ranges = {{.address = kFirstStandIn, .buffer = start_}};
  std::ranges::copy(std::views::values(ranges_), std::back_inserter(ranges));
  table_ = heap_.surveyor.open(stream_.begin(), {}, std::move(ranges));
  for (const auto &[buffer, offset, count] : holders_)
    if (count > 0)
      heap_.surveyor.make_relative(
          stream_.begin(), *table_, start_,
          {buffer, offset + offsetof(cutoclTexture, data), kTextureSlotBytes, count});
}

void LaunchTextures::close() {
  if (table_)
    heap_.surveyor.close(stream_.begin(), *table_);
  if (copies_)
    copies_->write_back();
}

}  // namespace cutocl::runtime
