// The driver's calls for arrays, and for texture and surface objects and references.
#include <algorithm>

#include "api/copies.h"
#include "driver/modules.h"

using namespace cutocl::runtime;

namespace {

struct Format {
  CUarray_format name;
  int bits;
  cudaChannelFormatKind kind;
};

constexpr Format kFormats[] = {{CU_AD_FORMAT_UNSIGNED_INT8, 8, cudaChannelFormatKindUnsigned},
                               {CU_AD_FORMAT_UNSIGNED_INT16, 16, cudaChannelFormatKindUnsigned},
                               {CU_AD_FORMAT_UNSIGNED_INT32, 32, cudaChannelFormatKindUnsigned},
                               {CU_AD_FORMAT_SIGNED_INT8, 8, cudaChannelFormatKindSigned},
                               {CU_AD_FORMAT_SIGNED_INT16, 16, cudaChannelFormatKindSigned},
                               {CU_AD_FORMAT_SIGNED_INT32, 32, cudaChannelFormatKindSigned},
                               {CU_AD_FORMAT_HALF, 16, cudaChannelFormatKindFloat},
                               {CU_AD_FORMAT_FLOAT, 32, cudaChannelFormatKindFloat}};

cudaChannelFormatDesc to_channels(CUarray_format name, unsigned count) {
  const Format *format = std::ranges::find(kFormats, name, &Format::name);
  require(format != std::end(kFormats) && (count == 1 || count == 2 || count == 4));
  const int bits = format->bits;
  return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 2 ? bits : 0, format->kind};
}

CUarray_format format_of(const cudaChannelFormatDesc &channels) {
  for (const Format &format : kFormats)
    if (format.bits == channels.x && format.kind == channels.f)
      return format.name;
  fail(cudaErrorInvalidValue);
}

CUDA_ARRAY3D_DESCRIPTOR descriptor_of(CUarray array) {
  cudaChannelFormatDesc channels;
  cudaExtent size;
  unsigned flags = 0;
  pass(cudaArrayGetInfo(&channels, &size, &flags, as_array(array)));
  const unsigned count = count_channels(channels);
  return {size.width, size.height, size.depth, format_of(channels), count, flags};
}

void create_array(CUarray *result, const CUDA_ARRAY3D_DESCRIPTOR &wanted) {
  require(result != nullptr);
  const cudaChannelFormatDesc channels = to_channels(wanted.Format, wanted.NumChannels);
  cudaArray_t array = nullptr;
  pass(cudaMalloc3DArray(&array, &channels, {wanted.Width, wanted.Height, wanted.Depth},
                         wanted.Flags));
  adopt(array, [](void *made) { return cudaFreeArray(static_cast<cudaArray_t>(made)); });
  *result = reinterpret_cast<CUarray>(array);
}

/// Also gives the format of the resource's texels.
cudaResourceDesc to_resource(const CUDA_RESOURCE_DESC &given, cudaChannelFormatDesc &channels) {
  cudaResourceDesc resource = {static_cast<cudaResourceType>(given.resType)};
  if (given.resType == CU_RESOURCE_TYPE_LINEAR) {
    const auto &linear = given.res.linear;
    channels = to_channels(linear.format, linear.numChannels);
    resource.res.linear = {as_pointer(linear.devPtr), channels, linear.sizeInBytes};
  } else if (given.resType == CU_RESOURCE_TYPE_PITCH2D) {
    const auto &rows = given.res.pitch2D;
    channels = to_channels(rows.format, rows.numChannels);
    resource.res.pitch2D = {as_pointer(rows.devPtr), channels, rows.width, rows.height,
                            rows.pitchInBytes};
  } else {
    resource.res.array.array = as_array(given.res.array.hArray);
    pass(cudaGetChannelDesc(&channels, resource.res.array.array));
  }
  return resource;
}

cudaTextureDesc to_sampling(const CUDA_TEXTURE_DESC &given, const cudaChannelFormatDesc &channels) {
  // Only narrow integers can be read as fractions, and they are unless the flag forbids it.
  const bool is_fraction = !(given.flags & CU_TRSF_READ_AS_INTEGER) && channels.x < 32 &&
                           channels.f != cudaChannelFormatKindFloat;
  cudaTextureDesc sampling = {
      .filterMode = static_cast<cudaTextureFilterMode>(given.filterMode),
      .readMode = is_fraction ? cudaReadModeNormalizedFloat : cudaReadModeElementType,
      .sRGB = (given.flags & CU_TRSF_SRGB) != 0,
      .normalizedCoords = (given.flags & CU_TRSF_NORMALIZED_COORDINATES) != 0};
  for (int axis = 0; axis < 3; ++axis)
    sampling.addressMode[axis] = static_cast<cudaTextureAddressMode>(given.addressMode[axis]);
  std::ranges::copy(given.borderColor, sampling.borderColor);
  return sampling;
}

/// It starts with the format and the modes that the kernel's source declares.
CUtexref get_reference(CUmodule module, const char *symbol) {
  CUtexref handle = nullptr;
  locked([&] {
    LoadedModule &loaded = find_loaded(module);
    Variable &variable = find_global(loaded, symbol);
    require(variable.description.size == sizeof(textureReference), as_error(CUDA_ERROR_NOT_FOUND));
    const auto [entry, is_new] = loaded.references.try_emplace(&variable);
    handle = &entry->second;
    if (!is_new)
      return;
    textureReference &reference = handle->reference;
    std::ranges::copy(variable.description.initial_bytes, reinterpret_cast<char *>(&reference));
    handle->flags = (reference.readMode == cudaReadModeElementType ? CU_TRSF_READ_AS_INTEGER : 0) |
                    (reference.normalized ? CU_TRSF_NORMALIZED_COORDINATES : 0);
    runtime().modules.bind_shadow(&reference, variable);
  });
  return handle;
}

CUtexref_st &checked_reference(const void *handle) {
  CUtexref found = nullptr;
  locked([&] { found = &find_reference(handle); });
  return *found;
}

/// The driver takes a reference's memory and its format in either order.
cudaError_t bind_again(const CUtexref_st &texture) {
  const textureReference *reference = &texture.reference;
  const cudaChannelFormatDesc *channels = &reference->channelDesc;
  const void *memory = as_pointer(texture.address);
  if (texture.array)
    return cudaBindTextureToArray(reference, as_array(texture.array), channels);
  if (!memory || channels->x == 0)
    return cudaUnbindTexture(reference);
  if (texture.height == 0)
    return cudaBindTexture(nullptr, reference, memory, channels, texture.size);
  return cudaBindTexture2D(nullptr, reference, memory, channels, texture.width, texture.height,
                           texture.pitch);
}

}  // namespace

CUresult cuArrayCreate(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *descriptor) {
  return driver_api([&] {
    const auto &[width, height, format, channels] = deref(descriptor);
    create_array(array, {width, height, 0, format, channels, 0});
  });
}

CUresult cuArray3DCreate(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *descriptor) {
  return driver_api([&] { create_array(array, deref(descriptor)); });
}

CUresult cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR *descriptor, CUarray array) {
  return driver_api([&] {
    const CUDA_ARRAY3D_DESCRIPTOR whole = descriptor_of(array);
    deref(descriptor) = {whole.Width, whole.Height, whole.Format, whole.NumChannels};
  });
}

CUresult cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR *descriptor, CUarray array) {
  return driver_api([&] { deref(descriptor) = descriptor_of(array); });
}

CUresult cuArrayDestroy(CUarray array) {
  return driver_api([&] {
    disown(array);
    return cudaFreeArray(as_array(array));
  });
}

CUresult cuTexObjectCreate(CUtexObject *object, const CUDA_RESOURCE_DESC *resource,
                           const CUDA_TEXTURE_DESC *texture, const CUDA_RESOURCE_VIEW_DESC *view) {
  return driver_api([&] {
    cudaChannelFormatDesc channels;
    const cudaResourceDesc memory = to_resource(deref(resource), channels);
    const cudaTextureDesc sampling = to_sampling(deref(texture), channels);
    return cudaCreateTextureObject(object, &memory, &sampling,
                                   reinterpret_cast<const cudaResourceViewDesc *>(view));
  });
}

CUresult cuTexObjectDestroy(CUtexObject object) {
  return driver_api([&] { return cudaDestroyTextureObject(object); });
}

CUresult cuSurfObjectCreate(CUsurfObject *object, const CUDA_RESOURCE_DESC *resource) {
  return driver_api([&] {
    cudaChannelFormatDesc channels;
    const cudaResourceDesc memory = to_resource(deref(resource), channels);
    return cudaCreateSurfaceObject(object, &memory);
  });
}

CUresult cuSurfObjectDestroy(CUsurfObject object) {
  return driver_api([&] { return cudaDestroySurfaceObject(object); });
}

CUresult cuModuleGetTexRef(CUtexref *reference, CUmodule module, const char *symbol) {
  return driver_api([&] { deref(reference) = get_reference(module, symbol); });
}

CUresult cuModuleGetSurfRef(CUsurfref *reference, CUmodule module, const char *symbol) {
  return driver_api(
      [&] { deref(reference) = reinterpret_cast<CUsurfref>(get_reference(module, symbol)); });
}

CUresult cuParamSetTexRef(CUfunction, int, CUtexref reference) {
  return driver_api([&] { checked_reference(reference); });  // a kernel finds its own references
}

CUresult cuTexRefSetAddress(size_t *offset, CUtexref reference, CUdeviceptr address, size_t bytes) {
  return driver_api([&] {
    CUtexref_st &texture = checked_reference(reference);
    texture = {texture.reference, texture.flags, nullptr, address, bytes};
    if (offset)
      *offset = 0;
    return bind_again(texture);
  });
}

CUresult cuTexRefSetAddress2D(CUtexref reference, const CUDA_ARRAY_DESCRIPTOR *descriptor,
                              CUdeviceptr address, size_t pitch) {
  return driver_api([&] {
    CUtexref_st &texture = checked_reference(reference);
    const auto &[width, height, format, channels] = deref(descriptor);
    texture.reference.channelDesc = to_channels(format, channels);
    texture = {texture.reference, texture.flags, nullptr, address, 0, width, height, pitch};
    return bind_again(texture);
  });
}

CUresult cuTexRefSetArray(CUtexref reference, CUarray array, unsigned) {
  return driver_api([&] {
    CUtexref_st &texture = checked_reference(reference);
    pass(cudaGetChannelDesc(&texture.reference.channelDesc, as_array(array)));
    texture = {texture.reference, texture.flags, array};
    return bind_again(texture);
  });
}

CUresult cuTexRefSetFormat(CUtexref reference, CUarray_format format, int channels) {
  return driver_api([&] {
    CUtexref_st &texture = checked_reference(reference);
    texture.reference.channelDesc = to_channels(format, channels);
    // Its memory may be gone, if the next call is to bind other memory.
    return bind_again(texture) == cudaSuccess ? cudaSuccess : cudaUnbindTexture(&texture.reference);
  });
}

CUresult cuTexRefSetAddressMode(CUtexref reference, int axis, CUaddress_mode mode) {
  return driver_api([&] {
    require(axis >= 0 && axis < 3);
    checked_reference(reference).reference.addressMode[axis] =
        static_cast<cudaTextureAddressMode>(mode);
  });
}

CUresult cuTexRefSetFilterMode(CUtexref reference, CUfilter_mode mode) {
  return driver_api([&] {
    checked_reference(reference).reference.filterMode = static_cast<cudaTextureFilterMode>(mode);
  });
}

CUresult cuTexRefSetFlags(CUtexref reference, unsigned flags) {
  return driver_api([&] {
    CUtexref_st &texture = checked_reference(reference);
    if (flags & CU_TRSF_SRGB)
      fail(cudaErrorNotSupported, "textures cannot convert from sRGB");
    // The read mode stays the declared one, by which the kernel's own types were chosen.
    texture.flags = flags;
    texture.reference.normalized = (flags & CU_TRSF_NORMALIZED_COORDINATES) != 0;
  });
}

CUresult cuTexRefGetAddress(CUdeviceptr *address, CUtexref reference) {
  return driver_api([&] { require((deref(address) = checked_reference(reference).address)); });
}

CUresult cuTexRefGetArray(CUarray *array, CUtexref reference) {
  return driver_api([&] { require((deref(array) = checked_reference(reference).array)); });
}

CUresult cuTexRefGetFormat(CUarray_format *format, int *channels, CUtexref reference) {
  return driver_api([&] {
    const cudaChannelFormatDesc &kept = checked_reference(reference).reference.channelDesc;
    if (format)
      *format = format_of(kept);
    if (channels)
      *channels = count_channels(kept);
  });
}

CUresult cuTexRefGetAddressMode(CUaddress_mode *mode, CUtexref reference, int axis) {
  return driver_api([&] {
    require(axis >= 0 && axis < 3);
    deref(mode) =
        static_cast<CUaddress_mode>(checked_reference(reference).reference.addressMode[axis]);
  });
}

CUresult cuTexRefGetFilterMode(CUfilter_mode *mode, CUtexref reference) {
  return driver_api([&] {
    deref(mode) = static_cast<CUfilter_mode>(checked_reference(reference).reference.filterMode);
  });
}

CUresult cuTexRefGetFlags(unsigned *flags, CUtexref reference) {
  return driver_api([&] { deref(flags) = checked_reference(reference).flags; });
}

CUresult cuSurfRefSetArray(CUsurfref reference, CUarray array, unsigned flags) {
  return cuTexRefSetArray(reinterpret_cast<CUtexref>(reference), array, flags);
}

CUresult cuSurfRefGetArray(CUarray *array, CUsurfref reference) {
  return cuTexRefGetArray(array, reinterpret_cast<CUtexref>(reference));
}
