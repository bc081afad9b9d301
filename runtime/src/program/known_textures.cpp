#include "program/known_textures.h"

#include <driver_types.h>
#include <texture_types.h>

#include <bit>

namespace cutocl::runtime {
namespace {

/// In the order of cudaTextureAddressMode.
constexpr std::array kAddressModes = {"REPEAT", "CLAMP_TO_EDGE", "MIRRORED_REPEAT", "CLAMP"};

cl_channel_type channel_type_of(const TextureModes &modes) {
  using BySize = std::array<cl_channel_type, 3>;
  const BySize types =
      modes.kind == cudaChannelFormatKindFloat ? BySize{0, CL_HALF_FLOAT, CL_FLOAT}
      : modes.kind == cudaChannelFormatKindSigned
          ? (modes.has_unit_values ? BySize{CL_SNORM_INT8, CL_SNORM_INT16}
                                   : BySize{CL_SIGNED_INT8, CL_SIGNED_INT16, CL_SIGNED_INT32})
      : modes.has_unit_values ? BySize{CL_UNORM_INT8, CL_UNORM_INT16}
                              : BySize{CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_UNSIGNED_INT32};
  return types.at(modes.channel_bytes / 2);
}

std::string image_macros(size_t number, const TextureModes &modes) {
  const std::string head = concat("#define CUTOCL_READ_", number, "(image, x, y, z) ");
  if (modes.image_axes == 0)
    return concat("#define CUTOCL_IMAGE_", number, " int\n", head, "(uint4)0\n");
  constexpr std::array kPlaces = {"(float2)(x, 0.5f)", "(float2)(x, y)", "(float4)(x, y, z, 0)"};
  const char *read = modes.kind == cudaChannelFormatKindFloat || modes.has_unit_values ? "f"
                     : modes.kind == cudaChannelFormatKindSigned                       ? "i"
                                                                                       : "ui";
  // OpenCL gives 1 for a fourth channel that the image lacks.
  return concat("#define CUTOCL_IMAGE_", number, " __read_only image",
                std::max(modes.image_axes, 2), "d_t\n", "__constant sampler_t cutocl_sampler_",
                number, " = CLK_NORMALIZED_COORDS_", modes.has_unit_coordinates ? "TRUE" : "FALSE",
                " | CLK_ADDRESS_", kAddressModes.at(modes.address_modes % 4), " | CLK_FILTER_",
                modes.is_filtered ? "LINEAR" : "NEAREST", ";\n", head, "(as_uint4(read_image", read,
                "(image, cutocl_sampler_", number, ", ", kPlaces.at(modes.image_axes - 1), "))",
                modes.channels < 4 ? " & (uint4)(~0u, ~0u, ~0u, 0)" : "", ")\n");
}

}  // namespace

TextureModes::TextureModes(const cutoclTexture &texture)
    : channels(texture.channels), channel_bytes(texture.channel_bytes), kind(texture.kind),
      address_modes((texture.address_mode[0] & 3) | (texture.address_mode[1] & 3) << 2 |
                    (texture.address_mode[2] & 3) << 4),
      is_filtered(texture.is_filtered != 0),
      has_unit_coordinates(texture.has_unit_coordinates != 0),
      has_unit_values(texture.has_unit_values != 0) {}

std::string textures_prologue(std::span<const TextureModes> textures) {
  std::string text;
  for (size_t number = 0; number < textures.size(); ++number) {
    const TextureModes &modes = textures[number];
    const auto define = [&](const char *name, int value) {
      text += concat("#define CUTOCL_TEXTURE_", number, "_", name, " ", value, "\n");
    };
    define("channels", modes.channels);
    define("channel_bytes", modes.channel_bytes);
    define("kind", modes.kind);
    define("address_modes", modes.address_modes);
    define("is_filtered", +modes.is_filtered);
    define("has_unit_coordinates", +modes.has_unit_coordinates);
    define("has_unit_values", +modes.has_unit_values);
    define("has_image", +(modes.image_axes != 0));
    text += image_macros(number, modes);
  }
  return text + "#line 1\n";
}

ClBuffer make_image(const DeviceContext &context, const TextureModes &modes,
                    std::array<size_t, 3> size, void *texels) {
  constexpr std::array<cl_channel_order, 3> kOrders = {CL_R, CL_RG, CL_RGBA};
  const cl_image_format format = {kOrders.at(modes.channels / 2), channel_type_of(modes)};
  cl_image_desc shape = {};
  shape.image_type = modes.image_axes == 3 ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D;
  std::tie(shape.image_width, shape.image_height, shape.image_depth) = std::tuple_cat(size);
  return ClBuffer(clCreateImage(context.handle,
                                CL_MEM_READ_ONLY | (texels ? CL_MEM_COPY_HOST_PTR : 0), &format,
                                &shape, texels, nullptr));
}

}  // namespace cutocl::runtime
