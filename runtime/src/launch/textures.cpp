// Turns CUDA's sampling settings into those of a descriptor.
#include "launch/textures.h"

#include <bit>

namespace cutocl::runtime {

void apply_sampling(cutoclTexture &texture, const cudaTextureDesc &sampling) {
  const bool is_integer = texture.kind != cudaChannelFormatKindFloat;
  texture.has_unit_coordinates = sampling.normalizedCoords != 0;
  texture.has_unit_values = is_integer && sampling.readMode == cudaReadModeNormalizedFloat;
  const bool gives_floats = !is_integer || texture.has_unit_values;
  texture.is_filtered = gives_floats && sampling.filterMode == cudaFilterModeLinear;
  for (int axis = 0; axis < 3; ++axis) {
    // CUDA repeats a texture only for coordinates from 0 to 1, and otherwise clamps.
    const cudaTextureAddressMode mode = sampling.addressMode[axis];
    texture.address_mode[axis] =
        texture.has_unit_coordinates || mode == cudaAddressModeBorder ? mode : cudaAddressModeClamp;
  }
  for (int channel = 0; channel < 4; ++channel)
    texture.border[channel] = std::bit_cast<unsigned>(sampling.borderColor[channel]);
}

}  // namespace cutocl::runtime
