// Gathers descriptors and texels into one buffer, and copies arrays back out of it.
#include "launch/texture_copies.h"

#include <algorithm>
#include <cstring>

namespace cutocl::runtime {
namespace {

size_t texel_bytes_spanned(const cutoclTexture &texture) {
  const auto [width, height, depth] = texture.size;
  if (width == 0 || height == 0 || depth == 0)
    return 0;
  return (depth - 1) * texture.slice_pitch + (height - 1) * texture.row_pitch +
         static_cast<size_t>(width) * texture.channels * texture.channel_bytes;
}

}  // namespace

TextureCopies::~TextureCopies() {
  if (!copy_)
    return;
  try {
    stream_.finish_locked();
  } catch (const Error &) {  // NOLINT(bugprone-empty-catch): the stream's next wait reports it
  }
  memory_.free(*copy_);
}

cutoclTexture TextureCopies::include(cutoclTexture texture, size_t bytes_of_later_levels) {
  const size_t bytes = texel_bytes_spanned(texture) + bytes_of_later_levels;
  const auto [entry, is_new] = ranges_.try_emplace({texture.data, bytes}, Range{bytes, size_});
  if (is_new)
    size_ += (bytes / kTextureSlotBytes + 1) * kTextureSlotBytes;
  texture.data = entry->second.offset;
  return texture;
}

void TextureCopies::copy(const char *texels, const Range &range, bool is_back) {
  Allocation *source = memory_.find(texels);
  if (!source || range.size == 0)  // an object may outlive its memory, if it is not used
    return;
  const Location at =
      memory_.lending.lend(*source, texels, heap_, stream_, is_back ? Access::Write : Access::Read);
  const size_t size = std::min<size_t>(range.size, source->address + source->size - texels);
  std::pair<cl_mem, size_t> from(at.buffer, at.offset);
  std::pair<cl_mem, size_t> to(copy_->piece.block->buffer, range.offset);
  if (is_back)
    std::swap(from, to);
  CUTOCL_CALL(clEnqueueCopyBuffer, stream_.begin(), from.first, to.first, from.second, to.second,
              size, 0, nullptr, nullptr);
}

cl_mem TextureCopies::fill() {
  // A child cannot wait for the other streams, since its parent's waits for it.
  const auto is_surface = [](const auto &entry) {
    return entry.second->flags & cudaArraySurfaceLoadStore;
  };
  if (stream_.runs_children && std::ranges::any_of(textures_.arrays, is_surface))
    fail(cudaErrorNotSupported, "a kernel that is launched from the device and follows stored "
                                "pointers needs shared virtual memory to use surfaces");
  for (const auto &[handle, object] : textures_.objects)
    include(object.descriptor.first, object.bytes_of_later_levels);
  for (Stream &other : heap_.streams)  // or writing an array back could undo their work
    if (!stream_.runs_children)
      other.finish_locked();
  copy_ = &memory_.allocate(heap_, MemoryKind::Device, size_);
  cl_mem buffer = copy_->piece.block->buffer;
  for (const auto &[handle, object] : textures_.objects) {
    std::array<char, kTextureSlotBytes> slot = {};
    cutoclTextureLevels descriptor = object.descriptor;
    descriptor.first = include(descriptor.first, object.bytes_of_later_levels);
    std::memcpy(slot.data(), &descriptor, sizeof descriptor);
    CUTOCL_CALL(clEnqueueFillBuffer, stream_.begin(), buffer, slot.data(), slot.size(), handle,
                slot.size(), 0, nullptr, nullptr);
  }
  for (const auto &[texels, range] : ranges_)
    copy(reinterpret_cast<const char *>(texels.first), range, false);
  return buffer;
}

void TextureCopies::write_back() {
  if (!copy_ || stream_.runs_children)
    return;
  for (const auto &[handle, array] : textures_.arrays) {
    const auto found =
        ranges_.find({reinterpret_cast<std::uintptr_t>(array->address), array->bytes()});
    if (found != ranges_.end())
      copy(array->address, found->second, true);
  }
  stream_.finish_locked();
}

}  // namespace cutocl::runtime
