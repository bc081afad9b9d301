// The driver's calls for arrays, and for texture and surface objects and references.
#include <channel_descriptor.h>

#include <algorithm>

#include "api/copies.h"
#include "driver/conversions.h"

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

cudaMipmappedArray_t as_mipmap(CUmipmappedArray mipmap) {
  return reinterpret_cast<cudaMipmappedArray_t>(mipmap);
}

CUDA_RESOURCE_DESC from_resource(const cudaResourceDesc &kept) {
  CUDA_RESOURCE_DESC resource = {static_cast<CUresourcetype>(kept.resType)};
  const auto count = [](const cudaChannelFormatDesc &channels) {
    return static_cast<unsigned>(count_channels(channels));
  };
  if (kept.resType == cudaResourceTypeLinear) {
    const auto &[start, channels, bytes] = kept.res.linear;
    resource.res.linear = {as_address(start), format_of(channels), count(channels), bytes};
  } else if (kept.resType == cudaResourceTypePitch2D) {
    const auto &[start, channels, width, height, pitch] = kept.res.pitch2D;
    resource.res.pitch2D = {
        as_address(start), format_of(channels), count(channels), width, height, pitch};
  } else if (kept.resType == cudaResourceTypeMipmappedArray) {
    resource.res.mipmap = {reinterpret_cast<CUmipmappedArray>(kept.res.mipmap.mipmap)};
  } else {
    resource.res.array = {reinterpret_cast<CUarray>(kept.res.array.array)};
  }
  return resource;
}

CUDA_TEXTURE_DESC from_sampling(const cudaTextureDesc &kept) {
  CUDA_TEXTURE_DESC texture = {
      .filterMode = static_cast<CUfilter_mode>(kept.filterMode),
      .flags = (kept.readMode == cudaReadModeElementType ? CU_TRSF_READ_AS_INTEGER : 0U) |
               (kept.normalizedCoords ? CU_TRSF_NORMALIZED_COORDINATES : 0U),
      .maxAnisotropy = kept.maxAnisotropy,
      .mipmapFilterMode = static_cast<CUfilter_mode>(kept.mipmapFilterMode),
      .mipmapLevelBias = kept.mipmapLevelBias,
      .minMipmapLevelClamp = kept.minMipmapLevelClamp,
      .maxMipmapLevelClamp = kept.maxMipmapLevelClamp};
  for (int axis = 0; axis < 3; ++axis)
    texture.addressMode[axis] = static_cast<CUaddress_mode>(kept.addressMode[axis]);
  std::ranges::copy(kept.borderColor, texture.borderColor);
  return texture;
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
  } else if (given.resType == CU_RESOURCE_TYPE_MIPMAPPED_ARRAY) {
    resource.res.mipmap.mipmap = as_mipmap(given.res.mipmap.hMipmappedArray);
    cudaArray_t first = nullptr;
    pass(cudaGetMipmappedArrayLevel(&first, resource.res.mipmap.mipmap, 0));
    pass(cudaGetChannelDesc(&channels, first));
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
      .normalizedCoords = (given.flags & CU_TRSF_NORMALIZED_COORDINATES) != 0,
      .maxAnisotropy = given.maxAnisotropy,
      .mipmapFilterMode = static_cast<cudaTextureFilterMode>(given.mipmapFilterMode),
      .mipmapLevelBias = given.mipmapLevelBias,
      .minMipmapLevelClamp = given.minMipmapLevelClamp,
      .maxMipmapLevelClamp = given.maxMipmapLevelClamp};
  for (int axis = 0; axis < 3; ++axis)
    sampling.addressMode[axis] = static_cast<cudaTextureAddressMode>(given.addressMode[axis]);
  std::ranges::copy(given.borderColor, sampling.borderColor);
  return sampling;
}

}  // namespace

cudaChannelFormatDesc cutocl::runtime::to_channels(CUarray_format name, unsigned count) {
  if (name >= CU_AD_FORMAT_UNORM_INT8X1 && name <= CU_AD_FORMAT_SNORM_INT16X4) {
    const int place = name - CU_AD_FORMAT_UNORM_INT8X1;
    return __cutocl::normalized_format(cudaChannelFormatKindUnsignedNormalized8X1 + place, place);
  }
  if (name >= CU_AD_FORMAT_UNORM_INT_101010_2 && name < CU_AD_FORMAT_UNORM_INT8X1)
    fail(cudaErrorNotSupported, "an array cannot be planar, packed or block-compressed");
  const Format *format = std::ranges::find(kFormats, name, &Format::name);
  require(format != std::end(kFormats) && (count == 1 || count == 2 || count == 4));
  const int bits = format->bits;
  return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 2 ? bits : 0, format->kind};
}

CUarray_format cutocl::runtime::format_of(const cudaChannelFormatDesc &channels) {
  if (const int place = channels.f - cudaChannelFormatKindUnsignedNormalized8X1; place >= 0)
    return static_cast<CUarray_format>(CU_AD_FORMAT_UNORM_INT8X1 + place);
  for (const Format &format : kFormats)
    if (format.bits == channels.x && format.kind == channels.f)
      return format.name;
  fail(cudaErrorInvalidValue);
}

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

CUresult cuMipmappedArrayCreate(CUmipmappedArray *mipmap, const CUDA_ARRAY3D_DESCRIPTOR *descriptor,
                                unsigned levels) {
  return driver_api([&] {
    const auto &[width, height, depth, format, count, flags] = deref(descriptor);
    const cudaChannelFormatDesc channels = to_channels(format, count);
    pass(cudaMallocMipmappedArray(reinterpret_cast<cudaMipmappedArray_t *>(mipmap), &channels,
                                  {width, height, depth}, levels, flags));
    adopt(*mipmap, [](void *made) {
      return cudaFreeMipmappedArray(static_cast<cudaMipmappedArray_t>(made));
    });
  });
}

CUresult cuMipmappedArrayDestroy(CUmipmappedArray mipmap) {
  return driver_api([&] {
    disown(mipmap);
    return cudaFreeMipmappedArray(as_mipmap(mipmap));
  });
}

CUresult cuDeviceGetTexture1DLinearMaxWidth(size_t *width, CUarray_format format, unsigned channels,
                                            CUdevice device) {
  return driver_api<Needs::Init>([&] {
    const cudaChannelFormatDesc texel = to_channels(format, channels);
    return cudaDeviceGetTexture1DLinearMaxWidth(width, &texel, device);
  });
}

CUresult cuTexObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUtexObject object) {
  return driver_api([&] {
    cudaResourceDesc kept;
    pass(cudaGetTextureObjectResourceDesc(&kept, object));
    deref(resource) = from_resource(kept);
  });
}

CUresult cuSurfObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUsurfObject object) {
  return cuTexObjectGetResourceDesc(resource, object);
}

CUresult cuTexObjectGetTextureDesc(CUDA_TEXTURE_DESC *texture, CUtexObject object) {
  return driver_api([&] {
    cudaTextureDesc kept;
    pass(cudaGetTextureObjectTextureDesc(&kept, object));
    deref(texture) = from_sampling(kept);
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
