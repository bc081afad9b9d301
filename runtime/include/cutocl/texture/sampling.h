// CUDA's texture addressing, format conversion and filtering, done in arithmetic on plain memory so
// that every device gives the same results.
#pragma once

#include "../../channel_descriptor.h"
#include "descriptor.h"

namespace __cutocl {

static __device__ __align__(16) char textures[16] __asm__(CUTOCL_TEXTURES_SYMBOL);

__device__ inline const cutoclTexture &descriptor_of(unsigned long long object) {
  return *(const cutoclTexture *)(textures + object);
}

/// Applies an address mode to a texel index. -1 stands for the border.
__device__ inline int texel_index(int index, int size, int mode) {
  if ((unsigned)index < (unsigned)size)
    return index;
  if (mode == cudaAddressModeBorder || size == 0)
    return -1;
  if (mode == cudaAddressModeClamp)
    return index < 0 ? 0 : size - 1;
  int period = mode == cudaAddressModeWrap ? size : 2 * size;
  index %= period;
  if (index < 0)
    index += period;
  return index < size ? index : period - 1 - index;
}

/// Where a texel starts, in bytes; -1 for the border.
__device__ inline long long texel_offset(const cutoclTexture &texture, int x, int y, int z) {
  if ((x | y | z) < 0)
    return -1;
  return z * texture.slice_pitch + y * texture.row_pitch +
         (long long)x * (texture.channels * texture.channel_bytes);
}

__device__ inline unsigned widen_half(unsigned bits) {
  unsigned sign = (bits & 0x8000) << 16, exponent = (bits >> 10) & 31, fraction = bits & 1023;
  if (exponent == 0)
    return sign | __float_as_uint(fraction * (1.0f / 16777216));
  return sign | ((exponent == 31 ? 255 : exponent + 112) << 23) | (fraction << 13);
}

/// One channel as a texture unit delivers it: the 32 bits of an integer or a float.
__device__ inline unsigned texel_word(const cutoclTexture &texture, long long offset, int channel) {
  if (offset < 0)
    return texture.border[channel];
  if (channel >= texture.channels)
    return 0;
  const char *texel = textures + texture.data + offset;
  if (texture.channel_bytes == 4)
    return ((const unsigned *)texel)[channel];
  int range = texture.channel_bytes == 1 ? 0x100 : 0x10000;
  int value = range == 0x100 ? ((const unsigned char *)texel)[channel]
                             : ((const unsigned short *)texel)[channel];
  if (texture.kind == cudaChannelFormatKindFloat)
    return widen_half(value);
  if (texture.kind == cudaChannelFormatKindSigned) {
    range /= 2;
    value -= value >= range ? 2 * range : 0;
  }
  if (texture.has_unit_values)
    return __float_as_uint(fmaxf((float)value / (float)(range - 1), -1.0f));
  return value;
}

template <class Channel> __device__ inline Channel from_word(unsigned word) {
  return (Channel)word;
}
template <> __device__ inline float from_word<float>(unsigned word) {
  return __uint_as_float(word);
}

/// Makes a texel of type T from the words of its channels.
template <class T, int Count = texel_traits<T>::count> struct texel_of;
template <class T> struct texel_of<T, 1> {
  static __device__ T make(const unsigned *words) {
    T texel = {from_word<typename texel_traits<T>::channel>(words[0])};
    return texel;
  }
};
template <class T> struct texel_of<T, 2> {
  static __device__ T make(const unsigned *words) {
    typedef typename texel_traits<T>::channel Channel;
    T texel = {from_word<Channel>(words[0]), from_word<Channel>(words[1])};
    return texel;
  }
};
template <class T> struct texel_of<T, 4> {
  static __device__ T make(const unsigned *words) {
    typedef typename texel_traits<T>::channel Channel;
    T texel = {from_word<Channel>(words[0]), from_word<Channel>(words[1]),
               from_word<Channel>(words[2]), from_word<Channel>(words[3])};
    return texel;
  }
};

template <class T> __device__ T read_texel(const cutoclTexture &texture, long long offset) {
  unsigned words[texel_traits<T>::count];
  for (int channel = 0; channel < texel_traits<T>::count; ++channel)
    words[channel] = texel_word(texture, offset, channel);
  return texel_of<T>::make(words);
}

template <class T> __device__ T fetch_texel(const cutoclTexture &texture, int x) {
  return read_texel<T>(texture, texel_offset(texture, x < texture.size[0] ? x : -1, 0, 0));
}

/// The two texels around a coordinate on one axis, and the weight of the second.
struct texel_span {
  int first, second;
  float weight;
};

__device__ inline float texel_position(const cutoclTexture &texture, int axis, float coordinate) {
  float position = texture.has_unit_coordinates ? coordinate * texture.size[axis] : coordinate;
  return fmaxf(fminf(position, 1e9f), -1e9f);
}

__device__ inline int nearest_texel(const cutoclTexture &texture, int axis, float coordinate) {
  return texel_index((int)floorf(texel_position(texture, axis, coordinate)), texture.size[axis],
                     texture.address_mode[axis]);
}

/// Weights have 8 fractional bits, as in CUDA.
__device__ inline texel_span span_around(const cutoclTexture &texture, int axis, float coordinate) {
  float position = texel_position(texture, axis, coordinate) - 0.5f, low = floorf(position);
  int steps = (int)((position - low) * 256 + 0.5f);
  int index = (int)low + (steps >> 8), size = texture.size[axis], mode = texture.address_mode[axis];
  texel_span span = {texel_index(index, size, mode), texel_index(index + 1, size, mode),
                     (steps & 255) * (1.0f / 256)};
  return span;
}

__device__ inline int layer_index(const cutoclTexture &texture, int layer) {
  return texel_index(layer, texture.size[2], cudaAddressModeClamp);
}

template <class T, int Axes>
__device__ T filter_texels(const cutoclTexture &texture, float x, float y, float z, int slice) {
  texel_span across = span_around(texture, 0, x), down = {0, 0, 0}, deep = {slice, slice, 0};
  if (Axes > 1)
    down = span_around(texture, 1, y);
  if (Axes > 2)
    deep = span_around(texture, 2, z);
  float sums[texel_traits<T>::count] = {};
  for (int corner = 0; corner < 1 << Axes; ++corner) {
    float weight = (corner & 1 ? across.weight : 1 - across.weight) *
                   (corner & 2 ? down.weight : 1 - down.weight) *
                   (corner & 4 ? deep.weight : 1 - deep.weight);
    long long offset =
        texel_offset(texture, corner & 1 ? across.second : across.first,
                     corner & 2 ? down.second : down.first, corner & 4 ? deep.second : deep.first);
    if (weight != 0)  // or an infinite neighbour would spoil an exact hit
      for (int channel = 0; channel < texel_traits<T>::count; ++channel)
        sums[channel] += weight * __uint_as_float(texel_word(texture, offset, channel));
  }
  unsigned words[texel_traits<T>::count];
  for (int channel = 0; channel < texel_traits<T>::count; ++channel)
    words[channel] = __float_as_uint(sums[channel]);
  return texel_of<T>::make(words);
}

/// Uses the first `Axes` coordinates. With fewer than three, `slice` picks the layer.
template <class T, int Axes>
__device__ T sample_texture(const cutoclTexture &texture, float x, float y, float z, int slice) {
  if (texture.is_filtered)
    return filter_texels<T, Axes>(texture, x, y, z, slice);
  return read_texel<T>(texture, texel_offset(texture, nearest_texel(texture, 0, x),
                                             Axes > 1 ? nearest_texel(texture, 1, y) : 0,
                                             Axes > 2 ? nearest_texel(texture, 2, z) : slice));
}

/// The faces are in the order +x, -x, +y, -y, +z, -z.
template <class T>
__device__ T sample_cubemap(const cutoclTexture &texture, float x, float y, float z, int layer) {
  int face = z < 0 ? 5 : 4;
  float major = fabsf(z), s = z < 0 ? -x : x, t = -y;
  if (fabsf(x) > fabsf(y) && fabsf(x) > major) {
    face = x < 0 ? 1 : 0;
    major = fabsf(x);
    s = x < 0 ? z : -z;
  } else if (fabsf(y) > major) {
    face = y < 0 ? 3 : 2;
    major = fabsf(y);
    s = x;
    t = y < 0 ? -z : z;
  }
  int slice = 6 * texel_index(layer, texture.size[2] / 6, cudaAddressModeClamp) + face;
  // Coordinates stay on the face whatever the address mode.
  float side = texture.size[0], scale = texture.has_unit_coordinates ? 1 / side : 1;
  s = fminf(fmaxf((s / major + 1) * 0.5f * side, 0.5f), side - 0.5f);
  t = fminf(fmaxf((t / major + 1) * 0.5f * side, 0.5f), side - 0.5f);
  return sample_texture<T, 2>(texture, s * scale, t * scale, 0, slice);
}

/// One channel of the four texels that filtering would use, anticlockwise from the lower left.
template <class T>
__device__ T gather_texels(const cutoclTexture &texture, float x, float y, int channel) {
  texel_span across = span_around(texture, 0, x), down = span_around(texture, 1, y);
  unsigned words[4];
  for (int corner = 0; corner < 4; ++corner)
    words[corner] =
        texel_word(texture,
                   texel_offset(texture, corner == 1 || corner == 2 ? across.second : across.first,
                                corner < 2 ? down.second : down.first, 0),
                   channel);
  return texel_of<T>::make(words);
}

/// Where a surface's element starts, given `x` in bytes; -1 if the access is to be dropped.
__device__ inline long long surface_offset(const cutoclTexture &surface, int bytes, int x, int y,
                                           int z, int mode) {
  int outside = mode == cudaBoundaryModeClamp ? cudaAddressModeClamp : cudaAddressModeBorder;
  x = texel_index(x, surface.size[0] * surface.channels * surface.channel_bytes - bytes + 1,
                  outside);
  y = texel_index(y, surface.size[1], outside);
  z = texel_index(z, surface.size[2], outside);
  if ((x | y | z) >= 0)
    return z * surface.slice_pitch + y * surface.row_pitch + x;
  if (mode == cudaBoundaryModeTrap)
    __trap();
  return -1;
}

template <class T>
__device__ T read_surface(const cutoclTexture &surface, int x, int y, int z, int mode) {
  long long offset = surface_offset(surface, sizeof(T), x, y, z, mode);
  T value = {};
  if (offset >= 0)
    value = *(const T *)(textures + surface.data + offset);
  return value;
}

template <class T>
__device__ void write_surface(T value, const cutoclTexture &surface, int x, int y, int z,
                              int mode) {
  long long offset = surface_offset(surface, sizeof(T), x, y, z, mode);
  if (offset >= 0)
    *(T *)(textures + surface.data + offset) = value;
}

}  // namespace __cutocl
