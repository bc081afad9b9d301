// Texture and surface references, which CUDA 12 removed: global objects that the host binds.
#pragma once

#include "../../channel_descriptor.h"
#include "../builtin.h"

// Clang lets device code name a host variable only if its type has one of these attributes.
#ifdef __CUTOCL_TRANSLATOR__
#define __CUTOCL_REFERENCE(kind) __attribute__((device_builtin_##kind##_type)) __CUTOCL_RESIDENT
#else
#define __CUTOCL_REFERENCE(kind)
#endif

// The translator cedes these names to a program that has its own use for them.
#ifdef __CUTOCL_CEDES_texture
#define __CUTOCL_TEXTURE cutocl_texture
#else
#define __CUTOCL_TEXTURE texture
#endif

template <class T, int Type = cudaTextureType1D, cudaTextureReadMode Mode = cudaReadModeElementType>
struct __CUTOCL_REFERENCE(texture) __CUTOCL_TEXTURE : textureReference {
  constexpr __CUTOCL_TEXTURE(int normalized = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
                             cudaTextureAddressMode address = cudaAddressModeClamp,
                             cudaChannelFormatDesc format = cudaCreateChannelDesc<T>())
      : textureReference{normalized, filter, {address, address, address}, format, 0, Mode, {}} {}
};

#ifndef __CUTOCL_CEDES_surface
template <class T, int Type = cudaSurfaceType1D>
struct __CUTOCL_REFERENCE(surface) surface : textureReference {
  constexpr surface() : textureReference{} {}
};
#endif

#undef __CUTOCL_REFERENCE

inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &reference,
                                   const void *devPtr, const cudaChannelFormatDesc &desc,
                                   size_t size = UINT_MAX) {
  return ::cudaBindTexture(offset, &reference, devPtr, &desc, size);
}
inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &reference,
                                   const void *devPtr, size_t size = UINT_MAX) {
  return ::cudaBindTexture(offset, &reference, devPtr, &reference.channelDesc, size);
}
inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &reference,
                                     const void *devPtr, const cudaChannelFormatDesc &desc,
                                     size_t width, size_t height, size_t pitch) {
  return ::cudaBindTexture2D(offset, &reference, devPtr, &desc, width, height, pitch);
}
inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &reference,
                                     const void *devPtr, size_t width, size_t height,
                                     size_t pitch) {
  return ::cudaBindTexture2D(offset, &reference, devPtr, &reference.channelDesc, width, height,
                             pitch);
}
inline cudaError_t cudaBindTextureToArray(const textureReference &reference,
                                          cudaArray_const_t array,
                                          const cudaChannelFormatDesc &desc = {}) {
  return ::cudaBindTextureToArray(&reference, array, &desc);
}
inline cudaError_t cudaBindSurfaceToArray(const textureReference &reference,
                                          cudaArray_const_t array,
                                          const cudaChannelFormatDesc &desc = {}) {
  return ::cudaBindTextureToArray(&reference, array, &desc);
}
inline cudaError_t cudaUnbindTexture(const textureReference &reference) {
  return ::cudaUnbindTexture(&reference);
}
