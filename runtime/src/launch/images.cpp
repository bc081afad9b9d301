// Only arrays get images: the runtime sees each write to one, unless a surface makes it.
#include "launch/images.h"

#include <algorithm>
#include <cstring>

namespace cutocl::runtime {
namespace {

/// Each costs a build. A kernel that meets more reads its descriptors as it runs.
constexpr size_t kMostSetsOfModes = 8;
/// Images take at most this part of the device's memory.
constexpr size_t kShareForImages = 8;

bool wants_images(const Device &device) {
  const std::string_view wanted = environment("CUTOCL_IMAGES");
  // A CPU samples images in software too.
  return device.optional_info<cl_bool>(CL_DEVICE_IMAGE_SUPPORT) != CL_FALSE &&
         (wanted.empty() ? device.type == CL_DEVICE_TYPE_GPU : wanted == "on");
}

/// Whether one sampler of OpenCL's has the texture's addressing.
bool has_sampler(const cutoclTexture &texture, int axes) {
  const int mode = texture.address_mode[0];
  return std::count(texture.address_mode, texture.address_mode + axes, mode) == axes &&
         (mode != cudaAddressModeBorder || std::ranges::count(texture.border, 0) == 4);
}

}  // namespace

Images::Images(Heap &heap, Memory &memory, Variables &variables, const Textures &textures)
    : heap_(heap), memory_(memory), variables_(variables), textures_(textures),
      is_wanted_(wants_images(heap.context.device)) {}

std::optional<cutoclTexture> Images::descriptor_of(const Kernel &kernel, const module::Texture &texture,
                                                   void *const *values) {
  const module::Argument &argument = kernel.description.arguments[texture.argument];
  if (argument.kind == module::ArgumentKind::Variable) {
    const Variable &variable = kernel.module.variables[argument.variable];
    return variable.reference ? variables_.reference_of(variable).descriptor : cutoclTexture{};
  }
  cudaTextureObject_t handle = 0;
  std::memcpy(&handle, static_cast<const char *>(values[argument.parameter]) + texture.offset, sizeof handle);
  if (handle == 0)
    return cutoclTexture{};
  const auto found = textures_.objects.find(handle);
  return found != textures_.objects.end() ? std::optional(found->second.descriptor.first) : std::nullopt;
}

bool Images::is_sampled_rightly(const TextureModes &modes) {
  const auto [verdict, is_new] = verdicts_.try_emplace(modes, false);
  if (is_new)
    verdict->second = samples_as_cuda(heap_.context, modes);
  return verdict->second;
}

cl_mem Images::image_of(Stream &stream, const cutoclTexture &texture, TextureModes &modes) {
  const auto *texels = reinterpret_cast<const char *>(texture.data);
  const Allocation *array = is_wanted_ ? memory_.find(texels) : nullptr;
  if (!array || !array->images || array->owner != &heap_)
    return nullptr;
  TextureModes sampled = modes;
  sampled.image_axes = texture.size[2] > 1 ? 3 : texture.size[1] > 1 ? 2 : 1;
  if (!has_sampler(texture, sampled.image_axes) || !is_sampled_rightly(sampled))
    return nullptr;

  ArrayImages::Image &image =
      array->images->images[{stream.number, texture.data, modes.channels, modes.kind, modes.has_unit_values}];
  const std::array<size_t, 3> origin = {}, size = {static_cast<size_t>(texture.size[0]),
                                                   static_cast<size_t>(texture.size[1]),
                                                   static_cast<size_t>(texture.size[2])};
  const size_t bytes = texture.slice_pitch * size[2];
  if (!image.texels && bytes_.current() + bytes <= heap_.context.device.global_bytes / kShareForImages)
    image = {make_image(heap_.context, sampled, size), bytes_.count(bytes)};
  if (!image.is_current) {
    if (!image.texels ||
        clEnqueueCopyBufferToImage(stream.begin(), array->piece.block->buffer, image.texels,
                                   texels - array->piece.block->address, origin.data(), size.data(), 0,
                                   nullptr, stream.track("copy", "array to image")) != CL_SUCCESS) {
      image = {};  // the texture is too large for the device's images, or for its free memory
      return nullptr;
    }
    // Another stream's copy may be writing a part that this launch does not read, and a later does.
    array->images->writers.prune();
    image.is_current = array->images->writers.are_all_in(stream);
  }
  modes = sampled;
  return image.texels;
}

KnownTextures Images::find(Stream &stream, const Kernel &kernel, void *const *values) {
  KnownTextures known;
  for (const module::Texture &each : kernel.description.textures) {
    const std::optional<cutoclTexture> texture = descriptor_of(kernel, each, values);
    if (!texture)
      return {};
    known.images.push_back(image_of(stream, *texture, known.modes.emplace_back(*texture)));
  }
  std::set<std::vector<TextureModes>> &built = built_[kernel.number];
  if (built.size() < kMostSetsOfModes)
    built.insert(known.modes);
  return built.contains(known.modes) ? known : KnownTextures();
}

}  // namespace cutocl::runtime
