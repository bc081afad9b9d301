// The driver's calls for the texture and surface references that CUDA 12 removed.
#include <algorithm>

#include "api/copies.h"
#include "driver/conversions.h"
#include "driver/modules.h"

using namespace cutocl::runtime;

namespace {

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
