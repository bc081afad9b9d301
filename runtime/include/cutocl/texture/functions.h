// CUDA's texture and surface functions, for objects and for references.
#pragma once

#include "references.h"

#ifdef __CUTOCL_TRANSLATOR__
#include "levels.h"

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

// The forms that follow from the one for an object. `arguments` names the parameters.
#define __CUTOCL_TEXTURE_FORMS(name, parameters, arguments, read)                                  \
  template <class Result>                                                                          \
  __device__ void name(Result *result, cudaTextureObject_t object, __CUTOCL_UNPACK parameters) {   \
    *result = name<Result>(object, __CUTOCL_UNPACK arguments);                                     \
  }                                                                                                \
  template <class T, int Type, cudaTextureReadMode Mode,                                           \
            class Result = typename __cutocl::texture_result<T, Mode>::type>                       \
  __device__ Result name(const __CUTOCL_TEXTURE<T, Type, Mode> &reference,                         \
                         __CUTOCL_UNPACK parameters) {                                             \
    const cutoclTexture &tex = reference.descriptor;                                               \
    return __cutocl::__CUTOCL_UNPACK read;                                                         \
  }

// No array is sparse, so every texel is resident.
#define __CUTOCL_SPARSE_FORMS(name, parameters, arguments)                                         \
  template <class Result>                                                                          \
  __device__ Result name(cudaTextureObject_t object, __CUTOCL_UNPACK parameters, bool *resident) { \
    *resident = true;                                                                              \
    return name<Result>(object, __CUTOCL_UNPACK arguments);                                        \
  }

// `read` is in terms of the type Result, the descriptor `tex`, and the parameters.
#define __CUTOCL_TEXTURE_FUNCTION(name, parameters, arguments, read)                               \
  template <class Result>                                                                          \
  __device__ Result name(cudaTextureObject_t object, __CUTOCL_UNPACK parameters) {                 \
    const cutoclTexture &tex = __cutocl::descriptor_of(object);                                    \
    return __cutocl::__CUTOCL_UNPACK read;                                                         \
  }                                                                                                \
  __CUTOCL_TEXTURE_FORMS(name, parameters, arguments, read)

// A reference has one level. `gradients` are dx and dy in the coordinates of a level.
#define __CUTOCL_TEXTURE_FUNCTIONS(name, Gradient, gradients, parameters, arguments, read)         \
  __CUTOCL_TEXTURE_FUNCTION(name, parameters, arguments, read)                                     \
  template <class Result>                                                                          \
  __device__ Result name##Lod(cudaTextureObject_t object, __CUTOCL_UNPACK parameters,              \
                              float level) {                                                       \
    const cutoclTextureLevels &levels = __cutocl::levels_of(object);                               \
    cutoclTexture tex = levels.first;                                                              \
    int steps = __cutocl::level_steps(levels, level);                                              \
    for (; steps >= 256; steps -= 256)                                                             \
      __cutocl::descend(tex, levels.has_depth);                                                    \
    Result finer = __cutocl::__CUTOCL_UNPACK read;                                                 \
    if (steps == 0)                                                                                \
      return finer;                                                                                \
    __cutocl::descend(tex, levels.has_depth);                                                      \
    return __cutocl::blend_texels(finer, __cutocl::__CUTOCL_UNPACK read, steps * (1.0f / 256));    \
  }                                                                                                \
  template <class Result>                                                                          \
  __device__ Result name##Grad(cudaTextureObject_t object, __CUTOCL_UNPACK parameters,             \
                               Gradient dx, Gradient dy) {                                         \
    float level =                                                                                  \
        __cutocl::gradient_level(__cutocl::descriptor_of(object), __CUTOCL_UNPACK gradients);      \
    return name##Lod<Result>(object, __CUTOCL_UNPACK arguments, level);                            \
  }                                                                                                \
  __CUTOCL_TEXTURE_FORMS(name##Lod, (__CUTOCL_UNPACK parameters, float level),                     \
                         (__CUTOCL_UNPACK arguments, level), read)                                 \
  __CUTOCL_TEXTURE_FORMS(name##Grad, (__CUTOCL_UNPACK parameters, Gradient dx, Gradient dy),       \
                         (__CUTOCL_UNPACK arguments, dx, dy), read)

#define __CUTOCL_SPARSE_FUNCTIONS(name, Gradient, parameters, arguments, read)                     \
  __CUTOCL_TEXTURE_FUNCTIONS(name, Gradient, (dx, dy), parameters, arguments, read)                \
  __CUTOCL_SPARSE_FORMS(name, parameters, arguments)                                               \
  __CUTOCL_SPARSE_FORMS(name##Lod, (__CUTOCL_UNPACK parameters, float level),                      \
                        (__CUTOCL_UNPACK arguments, level))                                        \
  __CUTOCL_SPARSE_FORMS(name##Grad, (__CUTOCL_UNPACK parameters, Gradient dx, Gradient dy),        \
                        (__CUTOCL_UNPACK arguments, dx, dy))

#define __CUTOCL_ON_FACE (__cutocl::on_face(x, y, z, dx), __cutocl::on_face(x, y, z, dy))

// clang-format off
__CUTOCL_TEXTURE_FUNCTION(tex1Dfetch, (int x), (x), (fetch_texel<Result>(tex, x)))
__CUTOCL_TEXTURE_FUNCTION(tex2Dgather, (float x, float y, int channel = 0), (x, y, channel),
                          (gather_texels<Result>(tex, x, y, channel)))
__CUTOCL_TEXTURE_FUNCTIONS(tex1D, float, (dx, dy), (float x), (x),
                           (sample_texture<Result, 1>(tex, x, 0, 0, 0)))
__CUTOCL_SPARSE_FUNCTIONS(tex2D, float2, (float x, float y), (x, y),
                          (sample_texture<Result, 2>(tex, x, y, 0, 0)))
__CUTOCL_SPARSE_FUNCTIONS(tex3D, float4, (float x, float y, float z), (x, y, z),
                          (sample_texture<Result, 3>(tex, x, y, z, 0)))
__CUTOCL_TEXTURE_FUNCTIONS(tex1DLayered, float, (dx, dy), (float x, int layer), (x, layer),
                           (sample_texture<Result, 1>(tex, x, 0, 0, __cutocl::layer_index(tex, layer))))
__CUTOCL_SPARSE_FUNCTIONS(tex2DLayered, float2, (float x, float y, int layer), (x, y, layer),
                          (sample_texture<Result, 2>(tex, x, y, 0, __cutocl::layer_index(tex, layer))))
__CUTOCL_TEXTURE_FUNCTIONS(texCubemap, float4, __CUTOCL_ON_FACE, (float x, float y, float z), (x, y, z),
                           (sample_cubemap<Result>(tex, x, y, z, 0)))
__CUTOCL_TEXTURE_FUNCTIONS(texCubemapLayered, float4, __CUTOCL_ON_FACE,
                           (float x, float y, float z, int layer), (x, y, z, layer),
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
#undef __CUTOCL_ON_FACE
#undef __CUTOCL_SPARSE_FUNCTIONS
#undef __CUTOCL_SPARSE_FORMS
#undef __CUTOCL_TEXTURE_FORMS
#undef __CUTOCL_TEXTURE_FUNCTIONS
#undef __CUTOCL_TEXTURE_FUNCTION
#undef __CUTOCL_UNPACK

#endif
