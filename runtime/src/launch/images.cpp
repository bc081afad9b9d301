// An image is filled again after each write that its memory may have had. For all but a plain array
// that can be before each launch, which pays only where filtering reads each texel several times.
#include "launch/images.h"

#include <algorithm>
#include <cstring>

namespace cutocl::runtime {
namespace {

/// Each costs a build. A kernel that meets more reads its descriptors as it runs.
constexpr size_t kMostSetsOfModes = 8;
/// Images take at most this part of the device's memory.
constexpr size_t kShareForImages = 8;
constexpr size_t kMostImagesOfOne = 64;
/// Sampling fewer in software takes less time than queuing a copy.
constexpr size_t kLeastCopiedTexels = 1 << 19;

bool wants_images(const Device &device) {
  // A CPU samples images in software too.
  return device.optional_info<cl_bool>(CL_DEVICE_IMAGE_SUPPORT) != CL_FALSE &&
         is_on_for_gpus("CUTOCL_IMAGES", device);
}

/// Whether one sampler of OpenCL's has the texture's addressing.
bool has_sampler(const cutoclTexture &texture, int axes) {
  const int mode = texture.address_mode[0];
  return std::count(texture.address_mode, texture.address_mode + axes, mode) == axes &&
         (mode != cudaAddressModeBorder || std::ranges::count(texture.border, 0) == 4);
}

std::array<size_t, 3> sides_of(const cutoclTexture &texture) {
  std::array<size_t, 3> size = {};
  std::ranges::copy(texture.size, size.begin());
  return size;
}

bool fill_image(Stream &stream, ArrayImages::Image &image, const Block &block,
                const cutoclTexture &texture) {
  const std::array<size_t, 3> origin = {}, size = sides_of(texture);
  const size_t row = size[0] * texture.channels * texture.channel_bytes;
  std::array<size_t, 3> start = {texture.data - reinterpret_cast<std::uintptr_t>(block.address)};
  cl_mem source = block.buffer;
  if (std::cmp_not_equal(row, texture.row_pitch)) {
    const std::array<size_t, 3> region = {row, size[1], 1};
    if (!image.packed)
      image.packed = ClBuffer(clCreateBuffer(stream.context.handle, CL_MEM_READ_WRITE,
                                             row * size[1], nullptr, nullptr));
    if (clEnqueueCopyBufferRect(stream.begin(), source, image.packed, start.data(), origin.data(),
                                region.data(), texture.row_pitch, 0, row, 0, 0, nullptr,
                                nullptr) != CL_SUCCESS)
      return false;
    source = image.packed;
    start = origin;
  }
  return clEnqueueCopyBufferToImage(stream.begin(), source, image.texels, start[0], origin.data(),
                                    size.data(), 0, nullptr,
                                    stream.track("copy", "texture to image")) == CL_SUCCESS;
}

}  // namespace

Images::Images(Heap &heap, Memory &memory, Variables &variables, const Textures &textures)
    : heap_(heap), memory_(memory), variables_(variables), textures_(textures),
      is_wanted_(wants_images(heap.context.device)) {}

std::optional<cutoclTexture>
Images::descriptor_of(const Kernel &kernel, const module::Texture &texture, void *const *values) {
  const module::Argument &argument = kernel.description.arguments[texture.argument];
  if (argument.kind == module::ArgumentKind::Variable) {
    const Variable &variable = kernel.module.variables[argument.variable];
    return variable.reference ? variables_.reference_of(variable).descriptor : cutoclTexture{};
  }
  cudaTextureObject_t handle = 0;
  std::memcpy(&handle, static_cast<const char *>(values[argument.parameter]) + texture.offset,
              sizeof handle);
  if (handle == 0)
    return cutoclTexture{};
  const auto found = textures_.objects.find(handle);
  return found != textures_.objects.end() ? std::optional(found->second.descriptor.first)
                                          : std::nullopt;
}

bool Images::is_sampled_rightly(const TextureModes &modes) {
  const auto [verdict, is_new] = verdicts_.try_emplace(modes, false);
  if (is_new)
    verdict->second = samples_as_cuda(heap_.context, modes);
  return verdict->second;
}

void Images::follow(const Allocation &pitched) {
  std::erase_if(followed_, [](const auto &each) { return each.second.expired(); });
  followed_.emplace_back(pitched.piece.block->buffer, pitched.images);
  pitched.images->is_followed = true;
  for (Stream &stream : heap_.streams)
    pitched.images->writers.add(stream);
}

cl_mem Images::image_of(Stream &stream, const cutoclTexture &texture, size_t threads,
                        TextureModes &modes) {
  const Allocation *memory =
      is_wanted_ ? memory_.find(reinterpret_cast<const char *>(texture.data)) : nullptr;
  if (!memory || !memory->images || memory->owner != &heap_ || memory->shared ||
      texture.row_pitch == 0)
    return nullptr;
  ArrayImages &all = *memory->images;
  const std::array<size_t, 3> size = sides_of(texture);
  const size_t texels = size[0] * size[1] * size[2],
               bytes = texels * modes.channels * modes.channel_bytes;
  if (!all.is_plain_array &&
      (!modes.is_filtered || texels < kLeastCopiedTexels || 2 * threads < texels))
    return nullptr;
  TextureModes sampled = modes;
  sampled.image_axes = size[2] > 1 ? 3 : size[1] > 1 ? 2 : 1;
  if (!has_sampler(texture, sampled.image_axes) || !is_sampled_rightly(sampled))
    return nullptr;

  if (all.is_pitched && !all.is_followed)
    follow(*memory);
  if (all.images.size() > kMostImagesOfOne)
    all.images.clear();
  ArrayImages::Image &image = all.images[{stream.number, texture.data, size, modes.channels,
                                          modes.channel_bytes, modes.kind, modes.has_unit_values}];
  if (!image.texels &&
      bytes_.current() + bytes <= heap_.context.device.global_bytes / kShareForImages)
    image = {.texels = make_image(heap_.context, sampled, size), .tally = bytes_.count(bytes)};
  if (!image.is_current) {
    if (!image.texels || !fill_image(stream, image, *memory->piece.block, texture)) {
      image = {};  // the texture is too large for the device's images, or for its free memory
      return nullptr;
    }
    // Another stream's copy may be writing a part that this launch does not read, and a later does.
    all.writers.prune();
    image.is_current = (all.is_plain_array || all.is_followed) && all.writers.are_all_in(stream);
  }
  modes = sampled;
  return held_.emplace_back(image.texels);
}

void Images::anticipate(Stream &stream, const cutoclTexture &texture) {
  TextureModes modes(texture);
  image_of(stream, texture, /*threads=*/0, modes);
  held_.clear();
}

KnownTextures Images::find(Stream &stream, const Kernel &kernel, const Shape &shape,
                           void *const *values) {
  KnownTextures known;
  held_.clear();
  for (const module::Texture &each : kernel.description.textures) {
    const std::optional<cutoclTexture> texture = descriptor_of(kernel, each, values);
    if (!texture)
      return {};
    known.images.push_back(image_of(stream, *texture, shape.blocks() * shape.threads(),
                                    known.modes.emplace_back(*texture)));
  }
  std::set<std::vector<TextureModes>> &built = built_[kernel.number];
  if (built.size() < kMostSetsOfModes)
    built.insert(known.modes);
  return built.contains(known.modes) ? known : KnownTextures();
}

}  // namespace cutocl::runtime
