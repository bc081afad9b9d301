// What a texture or surface is in device memory.
#pragma once

/// The device variable that stands for the start of all textures. An object's handle and a
/// descriptor's `data` count from there, so that kernels need no stored pointers.
#define CUTOCL_TEXTURES_SYMBOL "__cutocl_textures"

struct cutoclTexture {
  unsigned long long data;
  long long row_pitch, slice_pitch;
  int size[3];  // in texels; a layer or a cube's face is a slice
  int channels, channel_bytes;
  int kind;             // a cudaChannelFormatKind
  int address_mode[3];  // cudaTextureAddressMode
  int is_filtered;
  int has_unit_coordinates;
  int has_unit_values;  // integers are read as floats from -1 or 0 to 1
  unsigned border[4];   // the bits of each channel
};

/// What an object's handle leads to. Each level follows the last in memory, and has half its sides.
struct cutoclTextureLevels {
  struct cutoclTexture first;
  int count;
  int blends_levels;
  int has_depth;  // slices are halved too, since they are no layers or faces
  float bias, lowest, highest;
};
