// What a texture or surface is in device memory. An object's handle is the address of one of these.
#pragma once

struct cutoclTexture {
  char *data;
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
