// Chooses among the levels of a mipmap, and blends them.
#pragma once

#include "sampling.h"

namespace __cutocl {

__device__ inline const cutoclTextureLevels &levels_of(unsigned long long object) {
  return *(const cutoclTextureLevels *)(textures + object);
}

/// In steps of 1/256, as CUDA's weights are.
__device__ inline int level_steps(const cutoclTextureLevels &levels, float level) {
  level = fminf(fmaxf(level + levels.bias, levels.lowest), levels.highest);
  int steps = (int)(level * 256 + 0.5f);
  return levels.blends_levels ? steps : (steps + 128) & ~255;
}

/// Makes `texture` its own next level.
__device__ inline void descend(cutoclTexture &texture, int has_depth) {
  texture.data += texture.slice_pitch * texture.size[2];
  for (int axis = 0; axis < 2 + has_depth; ++axis)
    texture.size[axis] = texture.size[axis] > 1 ? texture.size[axis] / 2 : 1;
  texture.row_pitch = (long long)texture.size[0] * (texture.channels * texture.channel_bytes);
  texture.slice_pitch = texture.row_pitch * texture.size[1];
}

/// Only floats are ever blended.
template <class T> __device__ T blend_texels(T first, T second, float weight) {
  typedef typename texel_traits<T>::channel Channel;
  for (int channel = 0; channel < texel_traits<T>::count; ++channel) {
    Channel &value = ((Channel *)&first)[channel];
    value = (Channel)((1 - weight) * value + weight * ((Channel *)&second)[channel]);
  }
  return first;
}

/// A gradient's length in texels, estimated without a root, as NVIDIA's texture units do.
__device__ inline float footprint(const cutoclTexture &texture, float4 along) {
  float x = fabsf(along.x) * texture.size[0], y = fabsf(along.y) * texture.size[1];
  float z = fabsf(along.z) * texture.size[2];
  float most = fmaxf(fmaxf(x, y), z), least = fminf(fminf(x, y), z);
  return most + (x + y + z - most - least) * (11.0f / 32) + least / 4;
}

__device__ inline float footprint(const cutoclTexture &texture, float2 along) {
  return footprint(texture, make_float4(along.x, along.y, 0, 0));
}

__device__ inline float footprint(const cutoclTexture &texture, float along) {
  return fabsf(along) * texture.size[0];
}

template <class Gradient>
__device__ float gradient_level(const cutoclTexture &texture, Gradient dx, Gradient dy) {
  return log2f(fmaxf(footprint(texture, dx), footprint(texture, dy)));
}

/// What a change of the direction (x, y, z) does on the face that it meets.
__device__ inline float2 on_face(float x, float y, float z, float4 along) {
  float major = z, s = x, t = y, d_major = along.z, ds = along.x, dt = along.y;
  if (fabsf(x) > fabsf(y) && fabsf(x) > fabsf(z))
    major = x, s = z, d_major = along.x, ds = along.z;
  else if (fabsf(y) > fabsf(z))
    major = y, t = z, d_major = along.y, dt = along.z;
  float scale = 0.5f / (major * major);
  return make_float2((ds * major - s * d_major) * scale, (dt * major - t * d_major) * scale);
}

}  // namespace __cutocl
