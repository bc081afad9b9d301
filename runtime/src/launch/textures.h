// A device's arrays, and its texture and surface objects. All are plain device memory, which the
// code in cutocl/texture samples.
#pragma once

#include <texture_types.h>

#include "base/handles.h"

namespace cutocl::runtime {

/// Packed rows of texels.
struct Array {
  char *address = nullptr;
  cudaChannelFormatDesc format = {};
  cudaExtent extent = {};  // as the program gave it, with 0 for an absent dimension
  unsigned flags = 0;

  size_t texel_bytes() const { return (format.x + format.y + format.z + format.w) / 8; }
  size_t row_bytes() const { return extent.width * texel_bytes(); }
  size_t rows() const { return extent.height ? extent.height : 1; }
  size_t slices() const { return extent.depth ? extent.depth : 1; }
};

struct TextureObject {
  cudaResourceDesc resource = {};
  cudaTextureDesc texture = {};
  cutoclTexture descriptor = {};
};

// With SVM, an object's handle is its descriptor's address. Otherwise it is a slot's offset.
inline constexpr size_t kTextureSlotBytes = 128, kMaxTextureObjects = 4095;
static_assert(sizeof(cutoclTexture) <= kTextureSlotBytes);

struct Textures {
  HandleTable<Array, cudaArray_t> arrays;
  std::unordered_map<cudaTextureObject_t, TextureObject> objects;  // surfaces too
};

/// Sets how a descriptor that already has its format is sampled.
void apply_sampling(cutoclTexture &texture, const cudaTextureDesc &sampling);

}  // namespace cutocl::runtime
