// The modes of a texture as constants of a build, and whether a device's image samples it rightly.
#pragma once

#include <cutocl/texture/descriptor.h>

#include <compare>
#include <span>

#include "device/device_context.h"

namespace cutocl::runtime {

/// All that a descriptor says of how it is read, and nothing of its size or contents.
struct TextureModes {
  TextureModes() = default;
  explicit TextureModes(const cutoclTexture &texture);
  auto operator<=>(const TextureModes &) const = default;

  int channels = 0, channel_bytes = 0, kind = 0;
  int address_modes = 0;  // two bits for each axis
  bool is_filtered = false, has_unit_coordinates = false, has_unit_values = false;
  int image_axes = 0;  // of the image through which it is read; 0 if it is read from memory
};

/// Defines the macros of a form that needs known textures.
std::string textures_prologue(std::span<const TextureModes> textures);

/// Null if the device has no such image.
ClBuffer make_image(const DeviceContext &context, const TextureModes &modes,
                    std::array<size_t, 3> size, void *texels = nullptr);

/// Samples a small image with these modes, and compares the results with CUDA's rules.
bool samples_as_cuda(const DeviceContext &context, const TextureModes &modes);

}  // namespace cutocl::runtime
