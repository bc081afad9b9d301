// CUDA's texture and surface functions, for objects and for references.
#pragma once

#include "references.h"

#ifdef __CUTOCL_TRANSLATOR__
#include "sampling.h"

namespace __cutocl {

template <int Count> struct float_texel;
template <> struct float_texel<1> {
  typedef float type;
};
template <> struct float_texel<2> {
  typedef float2 type;
};
template <> struct float_texel<4> {
  typedef float4 type;
};

/// What a reference to texels of type T gives.
template <class T, cudaTextureReadMode Mode> struct texture_result {
  typedef T type;
};
template <class T>
struct texture_result<T, cudaReadModeNormalizedFloat> : float_texel<texel_traits<T>::count> {};

}  // namespace __cutocl

#define __CUTOCL_UNPACK(...) __VA_ARGS__

// `read` is in terms of the type Result, the descriptor `tex`, and the parameters.
#define __CUTOCL_TEXTURE_FUNCTION(name, parameters, read)                                          \
  template <class Result>                                                                          \
  __device__ Result name(cudaTextureObject_t object, __CUTOCL_UNPACK parameters) {                 \
    const cutoclTexture &tex = __cutocl::descriptor_of(object);                                    \
    return __cutocl::__CUTOCL_UNPACK read;                                                         \
  }                                                                                                \
  template <class Result>                                                                          \
  __device__ void name(Result *result, cudaTextureObject_t object, __CUTOCL_UNPACK parameters) {   \
    const cutoclTexture &tex = __cutocl::descriptor_of(object);                                    \
    *result = __cutocl::__CUTOCL_UNPACK read;                                                      \
  }                                                                                                \
  template <class T, int Type, cudaTextureReadMode Mode,                                           \
            class Result = typename __cutocl::texture_result<T, Mode>::type>                       \
  __device__ Result name(const __CUTOCL_TEXTURE<T, Type, Mode> &reference,                         \
                         __CUTOCL_UNPACK parameters) {                                             \
    const cutoclTexture &tex = reference.descriptor;                                               \
    return __cutocl::__CUTOCL_UNPACK read;                                                         \
  }

// A texture has one level, so neither a level of detail nor a gradient changes anything.
#define __CUTOCL_TEXTURE_FUNCTIONS(name, Gradient, parameters, read)                               \
  __CUTOCL_TEXTURE_FUNCTION(name, parameters, read)                                                \
  __CUTOCL_TEXTURE_FUNCTION(name##Lod, (__CUTOCL_UNPACK parameters, float level), read)            \
  __CUTOCL_TEXTURE_FUNCTION(name##Grad, (__CUTOCL_UNPACK parameters, Gradient dx, Gradient dy),    \
                            read)

// clang-format off
__CUTOCL_TEXTURE_FUNCTION(tex1Dfetch, (int x), (fetch_texel<Result>(tex, x)))
__CUTOCL_TEXTURE_FUNCTION(tex2Dgather, (float x, float y, int channel = 0),
                          (gather_texels<Result>(tex, x, y, channel)))
__CUTOCL_TEXTURE_FUNCTIONS(tex1D, float, (float x), (sample_texture<Result, 1>(tex, x, 0, 0, 0)))
__CUTOCL_TEXTURE_FUNCTIONS(tex2D, float2, (float x, float y), (sample_texture<Result, 2>(tex, x, y, 0, 0)))
__CUTOCL_TEXTURE_FUNCTIONS(tex3D, float4, (float x, float y, float z),
                           (sample_texture<Result, 3>(tex, x, y, z, 0)))
__CUTOCL_TEXTURE_FUNCTIONS(tex1DLayered, float, (float x, int layer),
                           (sample_texture<Result, 1>(tex, x, 0, 0, __cutocl::layer_index(tex, layer))))
__CUTOCL_TEXTURE_FUNCTIONS(tex2DLayered, float2, (float x, float y, int layer),
                           (sample_texture<Result, 2>(tex, x, y, 0, __cutocl::layer_index(tex, layer))))
__CUTOCL_TEXTURE_FUNCTIONS(texCubemap, float4, (float x, float y, float z),
                           (sample_cubemap<Result>(tex, x, y, z, 0)))
__CUTOCL_TEXTURE_FUNCTIONS(texCubemapLayered, float4, (float x, float y, float z, int layer),
                           (sample_cubemap<Result>(tex, x, y, z, layer)))
// clang-format on

#define __CUTOCL_BOUNDARY cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap

#define __CUTOCL_SURFACE_ACCESS(name, Handle, descriptor, parameters, position)                    \
  template <class T>                                                                               \
  __device__ T name##read(Handle handle, __CUTOCL_UNPACK parameters, __CUTOCL_BOUNDARY) {          \
    return __cutocl::read_surface<T>(descriptor, __CUTOCL_UNPACK position, mode);                  \
  }                                                                                                \
  template <class T>                                                                               \
  __device__ void name##read(T *result, Handle handle, __CUTOCL_UNPACK parameters,                 \
                             __CUTOCL_BOUNDARY) {                                                  \
    *result = __cutocl::read_surface<T>(descriptor, __CUTOCL_UNPACK position, mode);               \
  }                                                                                                \
  template <class T>                                                                               \
  __device__ void name##write(T value, Handle handle, __CUTOCL_UNPACK parameters,                  \
                              __CUTOCL_BOUNDARY) {                                                 \
    __cutocl::write_surface(value, descriptor, __CUTOCL_UNPACK position, mode);                    \
  }

#define __CUTOCL_SURFACE_FUNCTIONS(name, parameters, position)                                     \
  __CUTOCL_SURFACE_ACCESS(name, cudaSurfaceObject_t, __cutocl::descriptor_of(handle), parameters,  \
                          position)                                                                \
  __CUTOCL_SURFACE_ACCESS(name, const textureReference &, handle.descriptor, parameters, position)

__CUTOCL_SURFACE_FUNCTIONS(surf1D, (int x), (x, 0, 0))
__CUTOCL_SURFACE_FUNCTIONS(surf2D, (int x, int y), (x, y, 0))
__CUTOCL_SURFACE_FUNCTIONS(surf3D, (int x, int y, int z), (x, y, z))
__CUTOCL_SURFACE_FUNCTIONS(surf1DLayered, (int x, int layer), (x, 0, layer))
__CUTOCL_SURFACE_FUNCTIONS(surf2DLayered, (int x, int y, int layer), (x, y, layer))
__CUTOCL_SURFACE_FUNCTIONS(surfCubemap, (int x, int y, int face), (x, y, face))
__CUTOCL_SURFACE_FUNCTIONS(surfCubemapLayered, (int x, int y, int layer_face), (x, y, layer_face))

#undef __CUTOCL_SURFACE_FUNCTIONS
#undef __CUTOCL_SURFACE_ACCESS
#undef __CUTOCL_BOUNDARY
#undef __CUTOCL_TEXTURE_FUNCTIONS
#undef __CUTOCL_TEXTURE_FUNCTION
#undef __CUTOCL_UNPACK

#endif
