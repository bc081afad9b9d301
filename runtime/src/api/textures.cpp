// CUDA's calls for texture and surface objects, and for the texture references that it has removed.
#include <channel_descriptor.h>
#include <cuda_runtime_api.h>

#include <algorithm>
#include <span>

#include "api/copies.h"
#include "state/capture.h"
#include "state/runtime.h"

using namespace cutocl::runtime;

namespace {

cutoclTexture describe(const void *data, const cudaChannelFormatDesc &format, size_t row_pitch,
                       cudaExtent size) {
  require(std::max({size.width, size.height, size.depth}) <= INT_MAX);
  Memory &memory = runtime().memory;
  const MemoryKind kind = deref(memory.find(data)).kind;
  if ((kind == MemoryKind::Pinned || kind == MemoryKind::Registered) &&
      memory.allocator->has_storable_pointers() && !current_context().device.is_cpu())
    fail(cudaErrorNotSupported, "a texture in host memory needs CUTOCL_MEMORY=buffers");
  return {.data = reinterpret_cast<std::uintptr_t>(data),
          .row_pitch = static_cast<long long>(row_pitch),
          .slice_pitch = static_cast<long long>(row_pitch * size.height),
          .size = {static_cast<int>(size.width), static_cast<int>(size.height),
                   static_cast<int>(size.depth)},
          .channels = count_channels(format),
          .channel_bytes = format.x / 8,
          .kind = plain_kind(format.f)};
}

cutoclTexture describe(const Array &array) {
  return describe(array.address, array.format, array.row_bytes(),
                  {array.extent.width, array.rows(), array.slices()});
}

/// Old programs give a size that runs past the allocation, or none at all.
cutoclTexture describe_linear(const void *data, const cudaChannelFormatDesc &format, size_t size) {
  const Allocation &memory = deref(runtime().memory.find(data));
  size = std::min<size_t>(size, memory.address + memory.size - static_cast<const char *>(data));
  const size_t texel_bytes = count_channels(format) * format.x / 8;
  return describe(data, format, 0, {std::min<size_t>(size / texel_bytes, INT_MAX), 1, 1});
}

cutoclTexture describe_pitched(const void *data, const cudaChannelFormatDesc &format, size_t width,
                               size_t height, size_t pitch) {
  require(width * count_channels(format) * format.x / 8 <= pitch);
  Allocation &memory = deref(runtime().memory.find(data));
  if (memory.kind == MemoryKind::Device && !memory.shared && !memory.images)
    memory.images = std::make_shared<ArrayImages>(ArrayImages{.is_pitched = true});
  return describe(data, format, pitch, {width, height, 1});
}

cutoclTexture describe(const cudaResourceDesc &resource) {
  const auto &linear = resource.res.linear;
  const auto &pitched = resource.res.pitch2D;
  switch (resource.resType) {
  case cudaResourceTypeArray:
    return describe(find_array(resource.res.array.array));
  case cudaResourceTypeLinear:
    return describe_linear(linear.devPtr, linear.desc, linear.sizeInBytes);
  case cudaResourceTypePitch2D:
    return describe_pitched(pitched.devPtr, pitched.desc, pitched.width, pitched.height,
                            pitched.pitchInBytes);
  default:
    fail(cudaErrorInvalidValue);
  }
}

/// The formats of views come in the order of their channels' type, and then of their number.
cudaChannelFormatDesc viewed_format(cudaResourceViewFormat format) {
  if (format > cudaResViewFormatFloat4)
    fail(cudaErrorNotSupported, "a texture cannot be block-compressed");
  const int type = (format - 1) / 3, count = 1 << (format - 1) % 3;
  constexpr std::array kBits = {8, 8, 16, 16, 32, 32, 16, 32};
  const int kind = type >= 6       ? cudaChannelFormatKindFloat
                   : type % 2 == 0 ? cudaChannelFormatKindUnsigned
                                   : cudaChannelFormatKindSigned;
  return __cutocl::channel_format(kBits.at(type), count, kind);
}

/// The levels of an array or a mipmap, as the view shows them.
std::vector<Array> viewed_levels(const cudaResourceDesc &resource,
                                 const cudaResourceViewDesc *view) {
  std::vector<Array> levels;
  for (cudaArray_t level : resource.resType == cudaResourceTypeArray
                               ? std::vector{resource.res.array.array}
                               : find_mipmap(resource.res.mipmap.mipmap).levels)
    levels.push_back(find_array(level));
  if (!view)
    return levels;
  const Array whole = levels.front();
  require(view->width == whole.extent.width && view->firstMipmapLevel <= view->lastMipmapLevel &&
          view->lastMipmapLevel < levels.size() && view->firstLayer <= view->lastLayer &&
          view->lastLayer < whole.slices());
  levels.resize(view->lastMipmapLevel + 1);
  levels.erase(levels.begin(), levels.begin() + view->firstMipmapLevel);
  Array &first = levels.front();
  if (view->format != cudaResViewFormatNone)
    first.format = viewed_format(view->format);
  require(first.texel_bytes() == whole.texel_bytes());
  const size_t faces = whole.flags & cudaArrayCubemap ? 6 : 1;
  const size_t slices = faces * (view->lastLayer - view->firstLayer + 1);
  if (!(whole.flags & cudaArrayLayered) || slices >= whole.slices())
    return levels;
  require(faces * view->lastLayer < whole.slices());
  if (levels.size() > 1)
    fail(cudaErrorNotSupported, "a view of several levels must have all layers");
  first.address += faces * view->firstLayer * first.rows() * first.row_bytes();
  first.extent.depth = slices;
  return levels;
}

void describe_levels(TextureObject &object, const std::vector<Array> &levels) {
  const cudaTextureDesc &sampling = object.texture;
  const auto last = static_cast<float>(levels.size() - 1);
  object.descriptor = {.first = describe(levels.front()),
                       .count = static_cast<int>(levels.size()),
                       .has_depth = levels.front().has_depth(),
                       .bias = sampling.mipmapLevelBias,
                       .lowest = std::clamp(sampling.minMipmapLevelClamp, 0.0F, last),
                       .highest = std::clamp(sampling.maxMipmapLevelClamp, 0.0F, last)};
  for (const Array &level : std::span(levels).subspan(1))
    object.bytes_of_later_levels += level.bytes();
}

void check_sampling(const cutoclTexture &texture, const cudaTextureDesc &sampling,
                    cudaResourceType type) {
  if (sampling.sRGB)
    fail(cudaErrorNotSupported, "textures cannot convert from sRGB");
  const bool is_integer = texture.kind != cudaChannelFormatKindFloat;
  require(!is_integer || sampling.readMode == cudaReadModeElementType || texture.channel_bytes < 4,
          cudaErrorInvalidNormSetting);
  require(!is_integer || sampling.filterMode == cudaFilterModePoint || texture.has_unit_values ||
              type == cudaResourceTypeLinear,
          cudaErrorInvalidFilterSetting);
}

cudaTextureObject_t store_descriptor(Context &context, const cutoclTextureLevels &texture) {
  Allocation &memory = runtime().memory.allocate(context.heap, MemoryKind::Device, sizeof texture);
  memory.is_internal = true;
  try {
    write_now(memory, &texture, sizeof texture);
  } catch (...) {
    runtime().memory.free(memory);
    throw;
  }
  return reinterpret_cast<cudaTextureObject_t>(memory.address);
}

/// Null if no device has the object.
Context *owner_of(cudaTextureObject_t object) {
  for (const std::unique_ptr<Context> &context : runtime().contexts())
    if (context && context->textures.objects.contains(object))
      return context.get();
  return nullptr;
}

cudaTextureObject_t find_free_slot() {
  for (size_t slot = 1; slot <= kMaxTextureObjects; ++slot)
    if (!owner_of(slot * kTextureSlotBytes))
      return slot * kTextureSlotBytes;
  fail(cudaErrorMemoryAllocation, concat("without shared virtual memory there can be ",
                                         kMaxTextureObjects, " texture and surface objects"));
}

cudaTextureObject_t make_object(const TextureObject &object) {
  Context &context = current_context();
  const cudaTextureObject_t handle = runtime().allocator->has_storable_pointers()
                                         ? store_descriptor(context, object.descriptor)
                                         : find_free_slot();
  context.textures.objects[handle] = object;
  return handle;
}

const TextureObject &find_object(cudaTextureObject_t object) {
  return deref(owner_of(object)).textures.objects.at(object);
}

void bind(const textureReference *reference, const cutoclTexture &texture,
          size_t *offset = nullptr) {
  require(reference != nullptr, cudaErrorInvalidTexture);
  if (offset)
    *offset = 0;
  // A reference that no kernel reads may have no device variable.
  if (Variable *variable = runtime().modules.find_shadow(reference)) {
    variable->reference = reference;
    current_context().variables.bind(*variable, texture);
  }
}

}  // namespace

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *object, const cudaResourceDesc *resource,
                                    const cudaTextureDesc *texture,
                                    const cudaResourceViewDesc *view) {
  return api([&] {
    require(object && resource && texture);
    forbid_unsafe_call();
    TextureObject made = {*resource, *texture, view ? *view : cudaResourceViewDesc{}};
    const bool is_mipmap = resource->resType == cudaResourceTypeMipmappedArray;
    if (is_mipmap || resource->resType == cudaResourceTypeArray) {
      describe_levels(made, viewed_levels(*resource, view));
    } else {
      require(view == nullptr);
      made.descriptor = {describe(*resource), 1};
    }
    made.texture.normalizedCoords |= is_mipmap;
    cutoclTexture &first = made.descriptor.first;
    apply_sampling(first, made.texture);
    check_sampling(first, made.texture, resource->resType);
    made.descriptor.blends_levels =
        texture->mipmapFilterMode == cudaFilterModeLinear &&
        (first.kind == cudaChannelFormatKindFloat || first.has_unit_values);
    *object = make_object(made);
    // With other streams nothing tells which will sample it.
    Context &context = current_context();
    if (context.streams.size() == 1 && context.streams.legacy().in_flight() == 0 && !is_mipmap &&
        runtime().modules.any_is_told_of_textures())
      context.launcher.preparer.images.anticipate(context.streams.legacy(), first);
  });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *object, const cudaResourceDesc *resource) {
  return api([&] {
    require(object && deref(resource).resType == cudaResourceTypeArray);
    if (const auto &images =
            deref(runtime().memory.find(find_array(resource->res.array.array).address)).images)
      *images = {};
    *object = make_object({.resource = *resource, .descriptor = {describe(*resource), 1}});
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object) {
  return releasing_api([&] {
    if (!object)
      return;
    forbid_unsafe_call();
    deref(owner_of(object)).synchronize();
    deref(owner_of(object)).textures.objects.erase(object);  // the wait let other threads run
    if (Allocation *descriptor = runtime().memory.find(reinterpret_cast<void *>(object)))
      runtime().memory.free(*descriptor);
  });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object) {
  return cudaDestroyTextureObject(object);
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc *resource,
                                             cudaTextureObject_t object) {
  return api([&] { deref(resource) = find_object(object).resource; });
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc *texture, cudaTextureObject_t object) {
  return api([&] { deref(texture) = find_object(object).texture; });
}

cudaError_t cudaGetTextureObjectResourceViewDesc(cudaResourceViewDesc *view,
                                                 cudaTextureObject_t object) {
  return api([&] { deref(view) = find_object(object).view; });
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc *resource,
                                             cudaSurfaceObject_t object) {
  return cudaGetTextureObjectResourceDesc(resource, object);
}

cudaError_t cudaBindTexture(size_t *offset, const textureReference *reference, const void *devPtr,
                            const cudaChannelFormatDesc *desc, size_t size) {
  return api([&] {
    bind(reference, size ? describe_linear(devPtr, deref(desc), size) : cutoclTexture{}, offset);
  });
}

cudaError_t cudaBindTexture2D(size_t *offset, const textureReference *reference, const void *devPtr,
                              const cudaChannelFormatDesc *desc, size_t width, size_t height,
                              size_t pitch) {
  return api([&] {
    bind(reference, describe_pitched(devPtr, deref(desc), width, height, pitch), offset);
  });
}

cudaError_t cudaBindTextureToArray(const textureReference *reference, cudaArray_const_t array,
                                   const cudaChannelFormatDesc *) {
  return api([&] { bind(reference, describe(find_array(array))); });
}

cudaError_t cudaUnbindTexture(const textureReference *reference) {
  return releasing_api([&] { bind(reference, {}); });
}
