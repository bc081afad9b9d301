// A device's arrays, and its texture and surface objects. All are plain device memory, which the
// code in cutocl/texture samples.
#pragma once

#include <texture_types.h>

#include <vector>

#include "base/handles.h"

namespace cutocl::runtime {

/// Packed rows of texels.
struct Array {
  char *address = nullptr;
  cudaChannelFormatDesc format = {};
  cudaExtent extent = {};  // as the program gave it, with 0 for an absent dimension
  unsigned flags = 0;
  bool is_level = false;  // of a mipmap, which owns its memory

  size_t texel_bytes() const { return (format.x + format.y + format.z + format.w) / 8; }
  size_t row_bytes() const { return extent.width * texel_bytes(); }
  size_t rows() const { return extent.height ? extent.height : 1; }
  size_t slices() const { return extent.depth ? extent.depth : 1; }
  size_t bytes() const { return row_bytes() * rows() * slices(); }
  bool has_depth() const {
    return extent.depth && !(flags & (cudaArrayLayered | cudaArrayCubemap));
  }
};

struct Mipmap {
  std::vector<cudaArray_t> levels;  // which share one allocation
};

struct TextureObject {
  cudaResourceDesc resource = {};
  cudaTextureDesc texture = {};
  cudaResourceViewDesc view = {};
  cutoclTextureLevels descriptor = {};
  size_t bytes_of_later_levels = 0;
};

// With SVM, an object's handle is its descriptor's address. Otherwise it is a slot's offset.
inline constexpr size_t kTextureSlotBytes = 128, kMaxTextureObjects = 4095;
static_assert(sizeof(cutoclTextureLevels) <= kTextureSlotBytes);

struct Textures {
  HandleTable<Array, cudaArray_t> arrays;
  HandleTable<Mipmap, cudaMipmappedArray_t> mipmaps;
  std::unordered_map<cudaTextureObject_t, TextureObject> objects;  // surfaces too
};

/// Sets how a descriptor that already has its format is sampled.
void apply_sampling(cutoclTexture &texture, const cudaTextureDesc &sampling);

}  // namespace cutocl::runtime
