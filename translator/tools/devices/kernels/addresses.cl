// cutocl module 2 33797 c5b8c963cb44bc82
// {"version":2,"name":"addresses.cu","build_options":["-cl-fp32-correctly-rounded-divide-sqrt"],"has_hooks":true,"source_checksum":"16236088968776804560","kernels":[{"name":"walk","source_name":"walk","symbol":"walk","parameters":[{"name":"out","type":"pointer","size":8,"alignment":8,"pointee":"long","pointee_size":8},{"name":"node","type":"pointer","size":8,"alignment":8,"pointee":"struct","pointee_size":16}],"arguments":[{"kind":"pointer"},{"kind":"pointer","parameter":1}],"follows_stored_pointers":true,"has_fixable_block":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_addresses","cutocl_nvidia_ptx"]},{"name":"pocl","needs":["cutocl_addresses","cutocl_pocl"]},{"name":"portable","needs":["cutocl_addresses"]},{"name":"split","needs":["cutocl_addresses"],"mapping":"split"},{"name":"nvidia, with a table","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_address_table","cutocl_nvidia_ptx"],"source":1},{"name":"pocl, with a table","needs":["cutocl_address_table","cutocl_pocl"],"source":1},{"name":"portable, with a table","needs":["cutocl_address_table"],"source":1},{"name":"split, with a table","needs":["cutocl_address_table"],"mapping":"split","source":1}]},{"name":"sample","source_name":"sample","symbol":"sample","parameters":[{"name":"out","type":"pointer","size":8,"alignment":8,"pointee":"float","pointee_size":4},{"name":"texture","type":"ulong","size":8,"alignment":8}],"arguments":[{"kind":"pointer"},{"kind":"value","parameter":1,"is_mode":true},{"kind":"variable","variable":2}],"private_array_bytes":12,"has_fixable_block":true,"forms":[{"name":"pocl, for known textures, corrected","needs":["cutocl_pocl","cutocl_known_textures","cutocl_rough_division"],"source":3},{"name":"portable, for known textures, corrected","needs":["cutocl_known_textures","cutocl_rough_division"],"source":3},{"name":"pocl, corrected","needs":["cutocl_pocl","cutocl_rough_division"],"source":4},{"name":"portable, corrected","needs":["cutocl_rough_division"],"source":4},{"name":"split, corrected","needs":["cutocl_rough_division"],"mapping":"split","source":4},{"name":"nvidia, for known textures","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_nvidia_ptx","cutocl_known_textures"],"source":2},{"name":"pocl, for known textures","needs":["cutocl_pocl","cutocl_known_textures"],"source":2},{"name":"portable, for known textures","needs":["cutocl_known_textures"],"source":2},{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_nvidia_ptx"]},{"name":"pocl","needs":["cutocl_pocl"]},{"name":"portable"},{"name":"split","mapping":"split"}],"textures":[{"argument":1}]}],"variables":[{"name":"cutocl_fault","symbol":"__cutocl_fault","size":800},{"name":"cutocl_clock_reads","symbol":"_ZL18cutocl_clock_reads","size":4},{"name":"textures","symbol":"__cutocl_textures","size":16}],"sources":[["// The runtime defines these when it rebuilds a kernel for the arguments that it gets.\n#ifndef CUTOCL_FIX\n#define CUTOCL_FIX(position, integer)\n#define CUTOCL_RESTRICT(position)\n#endif\n// And these for a driver that must not know which addresses all threads share.\n#ifndef CUTOCL_VARY\n#define CUTOCL_VARY(address)\n#define CUTOCL_VARIED(variable) variable\n#endif\n// And this for one that overlooks what a pointer shares with a private variable.\n#ifndef CUTOCL_ALIASED\n#define CUTOCL_ALIASED(variable) variable\n#endif\n\n","// OpenCL cannot pass a pointer into the middle of a buffer. With CUTOCL_OFFSETS defined, a kernel\n// takes one more argument for each pointer, after all others: its offset in bytes.\n#ifdef CUTOCL_OFFSETS\n#define CUTOCL_OFFSET(p) , long cutocl_offset_##p\n#ifndef CUTOCL_ADVANCE\n#define CUTOCL_ADVANCE(p) p = (__global void *)((__global char *)p + cutocl_offset_##p)\n#endif\n#else\n#define CUTOCL_OFFSET(p)\n#define CUTOCL_ADVANCE(p)\n#endif\n\n","// Stops the build unless the type has the size and alignment that it has on the host.\n#define CUTOCL_ASSERT_LAYOUT(T, size, alignment) \\\n  typedef char cutocl_layout_##T[sizeof(T) == size && __alignof__(T) == alignment ? 1 : -1]\n\n","typedef struct Node Node;\n\n","struct __attribute__((may_alias)) Node {\n  __global const Node *next;\n  long value;\n};\nCUTOCL_ASSERT_LAYOUT(Node, 16, 8);\n\n","static uint range_of(ulong address, __global const ulong *ranges) {\n  uint low = 0;\n  uint high = (uint)*ranges;\n  while (low < high) {\n    uint middle = (low + high + 1u) / 2u;\n    if (ranges[2u * middle + 0u] <= address)\n      low = middle;\n    else\n      high = middle - 1u;\n  }\n  return low;\n}\n\n","static ulong address_nearby(ulong address, __global const ulong *ranges, ulong *last) {\n  if (address - last[0] >= last[1]) {\n    uint found = range_of(address, ranges);\n    last[0] = ranges[2u * found + 0u];\n    last[1] = (found < (uint)*ranges ? ranges[2u * found + 2u] : 0UL) - last[0];\n    last[2] = ranges[2u * found + 1u];\n  }\n  return address + last[2];\n}\n\n","__kernel void walk(__global long *out_buffer, __global const Node *node_buffer,\n                   __global const ulong *address_table\n                   CUTOCL_OFFSET(out_buffer) CUTOCL_OFFSET(node_buffer)) {\n  CUTOCL_VARY(out_buffer);\n  CUTOCL_VARY(node_buffer);\n  CUTOCL_VARY(address_table);\n  CUTOCL_ADVANCE(out_buffer);\n  CUTOCL_ADVANCE(node_buffer);\n  __global const ulong *ranges = address_table + 2;\n  ulong range[3] = {0};\n  __global long *out = (__global long *)address_table[0];\n  __global long *out_2 = out_buffer;\n  __global const Node *node = (__global const Node *)address_table[1];\n  __global const Node *node_2 = node;\n  for (; node_2 != 0;\n       node_2 = ((__global const Node *)address_nearby((ulong)node_2, ranges, range))->next)\n    *out_2++ = ((__global const Node *)address_nearby((ulong)node_2, ranges, range))->value;\n}\n"],[0,1,"// The four words at these coordinates, from the image of the texture with this number.\n#define cutocl_read_image(number, image, x, y, z) CUTOCL_READ_##number(image, x, y, z)\n\n",2,"#if defined(POCL_DEVICE_ADDRESS_BITS) && defined(_CLANG_OPENCL_H)\n// PoCL keeps one copy of a value that it takes to be the same in all threads, and overlooks some\n// that differ by the path taken. It stops looking for such values at a branch with two arms.\nstatic void cutocl_keep_threads_apart(void) {\n#if !defined(__SPIR__) && !defined(__SPIRV__)\n  int unknown = 0;\n  __asm__(\"\" : \"+r\"(unknown));\n  if (unknown)\n    __asm__ volatile(\" \");\n  else\n    __asm__ volatile(\"\");\n#endif\n}\n#endif\n\n","#ifdef POCL_DEVICE_ADDRESS_BITS\n// PoCL 7 adds barriers to the loops of any kernel, and so needs the same where there are none. This\n// barrier lets it vectorise what follows.\nstatic void cutocl_keep_loops_apart(void) {\n#ifdef _CLANG_OPENCL_H\n  cutocl_keep_threads_apart();\n  barrier(CLK_LOCAL_MEM_FENCE);\n#endif\n}\n#endif\n\n","// As in CUDA, -0 is below 0, and a NaN gives way to a number.\nstatic float cutocl_fminf(float a, float b) {\n#ifdef CUTOCL_NVIDIA\n  return fmin(a, b);\n#else\n  return (signbit(b) ? a < b : a <= b) || isnan(b) ? a : b;\n#endif\n}\n\n","// As in CUDA, 0 is above -0, and a NaN gives way to a number.\nstatic float cutocl_fmaxf(float a, float b) {\n#ifdef CUTOCL_NVIDIA\n  return fmax(a, b);\n#else\n  return (signbit(b) ? a >= b : a > b) || isnan(b) ? a : b;\n#endif\n}\n\n","// As in CUDA, a pointer to one type may reach an object of another.\ntypedef float __attribute__((may_alias)) cutocl_any_float;\n#define float cutocl_any_float\n\n","typedef struct __attribute__((may_alias)) {\n  ulong data;\n  long row_pitch;\n  long slice_pitch;\n  int size[3];\n  int channels;\n  int channel_bytes;\n  int kind;\n  int address_mode[3];\n  int is_filtered;\n  int has_unit_coordinates;\n  int has_unit_values;\n  uint border[4];\n} cutoclTexture;\nCUTOCL_ASSERT_LAYOUT(cutoclTexture, 88, 8);\n\n","typedef struct __attribute__((may_alias)) {\n  int first;\n  int second;\n  float weight;\n} texel_span;\n\n","static __global const cutoclTexture *descriptor_of(ulong object, __global char *textures) {\n  return (__global const cutoclTexture *)(textures + object);\n}\n\n","static float texel_position(__global const cutoclTexture *texture, int axis, float coordinate) {\n  float position =\n      CUTOCL_TEXTURE_0_has_unit_coordinates ? coordinate * texture->size[axis] : coordinate;\n  return cutocl_fmaxf(cutocl_fminf(position, 1e9f), -1e9f);\n}\n\n","static int texel_index(int index, int size, int mode) {\n  if ((uint)index < (uint)size)\n    return index;\n  if (mode == 3 || size == 0)\n    return -1;\n  if (mode == 1)\n    return index < 0 ? 0 : size - 1;\n  int period = mode == 0 ? size : 2 * size;\n  index %= period;\n  if (index < 0)\n    index += period;\n  return index < size ? index : period - 1 - index;\n}\n\n","static texel_span span_around(__global const cutoclTexture *texture, int axis, float coordinate) {\n  float position = texel_position(texture, axis, coordinate) - 0.5f;\n  float low = floor(position);\n  int steps = convert_int_sat_rtz((position - low) * 256 + 0.5f);\n  int index = convert_int_sat_rtz(low) + (steps >> 8);\n  int size = texture->size[axis];\n  int mode = (CUTOCL_TEXTURE_0_address_modes >> (2 * axis)) & 3;\n  texel_span span = {texel_index(index, size, mode), texel_index(index + 1, size, mode),\n                     (steps & 255) * (1.0f / 256)};\n  return span;\n}\n\n","static long texel_offset(__global const cutoclTexture *texture, int x, int y, int z) {\n  if ((x | y | z) < 0)\n    return -1;\n  return z * texture->slice_pitch + y * texture->row_pitch +\n         (long)x * (CUTOCL_TEXTURE_0_channels * CUTOCL_TEXTURE_0_channel_bytes);\n}\n\n","static uint widen_half(uint bits) {\n  uint sign = (bits & 0x8000) << 16;\n  uint exponent = (bits >> 10) & 31;\n  uint fraction = bits & 1023;\n  if (exponent == 0)\n    return sign | as_uint(fraction * (1.0f / 16777216));\n  return sign | ((exponent == 31 ? 255 : exponent + 112) << 23) | (fraction << 13);\n}\n\n","static uint texel_word(__global const cutoclTexture *texture, long offset, int channel,\n                       __global char *textures) {\n  if (offset < 0)\n    return texture->border[channel];\n  if (channel >= CUTOCL_TEXTURE_0_channels)\n    return 0;\n  __global const char *texel = textures + texture->data + offset;\n  if (CUTOCL_TEXTURE_0_channel_bytes == 4)\n    return ((__global const uint *)texel)[channel];\n  int range = CUTOCL_TEXTURE_0_channel_bytes == 1 ? 0x100 : 0x10000;\n  int value = range == 0x100 ? ((__global const uchar *)texel)[channel]\n              : ((__global const ushort *)texel)[channel];\n  if (CUTOCL_TEXTURE_0_kind == 2)\n    return widen_half(value);\n  if (CUTOCL_TEXTURE_0_kind == 0) {\n    range /= 2;\n    value -= value >= range ? 2 * range : 0;\n  }\n  if (CUTOCL_TEXTURE_0_has_unit_values)\n    return as_uint(cutocl_fmaxf((float)value / (float)(range - 1), -1.0f));\n  return value;\n}\n\n","static float from_word_float(uint word) {\n  return as_float(word);\n}\n\n","// __cutocl::texel_of<float>::make\nstatic float texel_of_float_1_make(const uint *words) {\n  float texel = from_word_float(words[0]);\n  return texel;\n}\n\n","// __cutocl::filter_texels<float, 2>\nstatic float filter_texels_float_2(__global const cutoclTexture *texture, float x, float y, float z,\n                                   int slice, __global char *textures) {\n  texel_span across = span_around(texture, 0, x);\n  texel_span down = {0, 0, 0};\n  texel_span deep = {slice, slice, 0};\n  down = span_around(texture, 1, y);\n  float sums[1] = {0};\n  for (int corner = 0; corner < (1 << 2); ++corner) {\n    float weight = ((corner & 1) ? across.weight : 1 - across.weight) *\n                   ((corner & 2) ? down.weight : 1 - down.weight) *\n                   ((corner & 4) ? deep.weight : 1 - deep.weight);\n    long offset = texel_offset(texture, (corner & 1) ? across.second : across.first,\n                               (corner & 2) ? down.second : down.first,\n                               (corner & 4) ? deep.second : deep.first);\n    if (weight != 0) {\n      for (int channel = 0; channel < 1; ++channel)\n        sums[channel] += weight * as_float(texel_word(texture, offset, channel, textures));\n    }\n  }\n  uint words[1];\n  for (int channel = 0; channel < 1; ++channel)\n    words[channel] = as_uint(sums[channel]);\n  return texel_of_float_1_make(words);\n}\n\n","static int nearest_texel(__global const cutoclTexture *texture, int axis, float coordinate) {\n  return texel_index(convert_int_sat_rtz(floor(texel_position(texture, axis, coordinate))),\n                     texture->size[axis], (CUTOCL_TEXTURE_0_address_modes >> (2 * axis)) & 3);\n}\n\n","// __cutocl::read_texel<float>\nstatic float read_texel_float(__global const cutoclTexture *texture, long offset,\n                              __global char *textures) {\n  uint words[1];\n  for (int channel = 0; channel < 1; ++channel)\n    words[channel] = texel_word(texture, offset, channel, textures);\n  return texel_of_float_1_make(words);\n}\n\n","// __cutocl::sample_texture<float, 2>\nstatic float sample_texture_float_2_int(__global const cutoclTexture *texture, float x, float y,\n                                        float z, int slice, __global char *textures,\n                                        CUTOCL_IMAGE_0 image) {\n  if (CUTOCL_TEXTURE_0_has_image) {\n    uint4 words = cutocl_read_image(0, image, x, y, z);\n    return as_float(words.x);\n  }\n  if (CUTOCL_TEXTURE_0_is_filtered)\n    return filter_texels_float_2(texture, x, y, z, slice, textures);\n  return read_texel_float(texture,\n                          texel_offset(texture, nearest_texel(texture, 0, x),\n                                       nearest_texel(texture, 1, y), slice), textures);\n}\n\n","static float texel_position_2(__global const cutoclTexture *texture, int axis, float coordinate) {\n  float position = texture->has_unit_coordinates ? coordinate * texture->size[axis] : coordinate;\n  return cutocl_fmaxf(cutocl_fminf(position, 1e9f), -1e9f);\n}\n\n","static texel_span span_around_2(__global const cutoclTexture *texture, int axis, float coordinate) {\n  float position = texel_position_2(texture, axis, coordinate) - 0.5f;\n  float low = floor(position);\n  int steps = convert_int_sat_rtz((position - low) * 256 + 0.5f);\n  int index = convert_int_sat_rtz(low) + (steps >> 8);\n  int size = texture->size[axis];\n  int mode = texture->address_mode[axis];\n  texel_span span = {texel_index(index, size, mode), texel_index(index + 1, size, mode),\n                     (steps & 255) * (1.0f / 256)};\n  return span;\n}\n\n","static long texel_offset_2(__global const cutoclTexture *texture, int x, int y, int z) {\n  if ((x | y | z) < 0)\n    return -1;\n  return z * texture->slice_pitch + y * texture->row_pitch +\n         (long)x * (texture->channels * texture->channel_bytes);\n}\n\n","static uint texel_word_2(__global const cutoclTexture *texture, long offset, int channel,\n                         __global char *textures) {\n  if (offset < 0)\n    return texture->border[channel];\n  if (channel >= texture->channels)\n    return 0;\n  __global const char *texel = textures + texture->data + offset;\n  if (texture->channel_bytes == 4)\n    return ((__global const uint *)texel)[channel];\n  int range = texture->channel_bytes == 1 ? 0x100 : 0x10000;\n  int value = range == 0x100 ? ((__global const uchar *)texel)[channel]\n              : ((__global const ushort *)texel)[channel];\n  if (texture->kind == 2)\n    return widen_half(value);\n  if (texture->kind == 0) {\n    range /= 2;\n    value -= value >= range ? 2 * range : 0;\n  }\n  if (texture->has_unit_values)\n    return as_uint(cutocl_fmaxf((float)value / (float)(range - 1), -1.0f));\n  return value;\n}\n\n","// __cutocl::filter_texels<float, 2>\nstatic float filter_texels_float_2_2(__global const cutoclTexture *texture, float x, float y,\n                                     float z, int slice, __global char *textures) {\n  texel_span across = span_around_2(texture, 0, x);\n  texel_span down = {0, 0, 0};\n  texel_span deep = {slice, slice, 0};\n  down = span_around_2(texture, 1, y);\n  float sums[1] = {0};\n  for (int corner = 0; corner < (1 << 2); ++corner) {\n    float weight = ((corner & 1) ? across.weight : 1 - across.weight) *\n                   ((corner & 2) ? down.weight : 1 - down.weight) *\n                   ((corner & 4) ? deep.weight : 1 - deep.weight);\n    long offset = texel_offset_2(texture, (corner & 1) ? across.second : across.first,\n                                 (corner & 2) ? down.second : down.first,\n                                 (corner & 4) ? deep.second : deep.first);\n    if (weight != 0) {\n      for (int channel = 0; channel < 1; ++channel)\n        sums[channel] += weight * as_float(texel_word_2(texture, offset, channel, textures));\n    }\n  }\n  uint words[1];\n  for (int channel = 0; channel < 1; ++channel)\n    words[channel] = as_uint(sums[channel]);\n  return texel_of_float_1_make(words);\n}\n\n","static int nearest_texel_2(__global const cutoclTexture *texture, int axis, float coordinate) {\n  return texel_index(convert_int_sat_rtz(floor(texel_position_2(texture, axis, coordinate))),\n                     texture->size[axis], texture->address_mode[axis]);\n}\n\n","// __cutocl::read_texel<float>\nstatic float read_texel_float_2(__global const cutoclTexture *texture, long offset,\n                                __global char *textures) {\n  uint words[1];\n  for (int channel = 0; channel < 1; ++channel)\n    words[channel] = texel_word_2(texture, offset, channel, textures);\n  return texel_of_float_1_make(words);\n}\n\n","// __cutocl::sample_texture<float, 2>\nstatic float sample_texture_float_2(__global const cutoclTexture *texture, float x, float y,\n                                    float z, int slice, __global char *textures) {\n  if (texture->is_filtered)\n    return filter_texels_float_2_2(texture, x, y, z, slice, textures);\n  return read_texel_float_2(texture,\n                            texel_offset_2(texture, nearest_texel_2(texture, 0, x),\n                                           nearest_texel_2(texture, 1, y), slice), textures);\n}\n\n","// tex2D<float>\nstatic float tex2D_float(ulong object, float x, float y, __global char *textures,\n                         __global const cutoclTexture *descriptor, CUTOCL_IMAGE_0 image) {\n  return descriptor_of(object, textures) == descriptor\n         ? sample_texture_float_2_int(descriptor_of(object, textures), x, y, 0, 0, textures, image)\n         : sample_texture_float_2(descriptor_of(object, textures), x, y, 0, 0, textures);\n}\n\n","__kernel void sample(__global float *out, ulong texture, __global char *textures,\n                     CUTOCL_IMAGE_0 image CUTOCL_OFFSET(out)) {\n  CUTOCL_VARY(out);\n  CUTOCL_FIX(1, texture);\n  CUTOCL_VARY(textures);\n  CUTOCL_ADVANCE(out);\n  __global const cutoclTexture *descriptor = (__global const cutoclTexture *)(textures + texture);\n#ifdef POCL_DEVICE_ADDRESS_BITS\n  cutocl_keep_loops_apart();\n#endif\n  out[get_local_id(0)] =\n      tex2D_float(texture, (uint)get_local_id(0) + 0.75f, 1.0f, textures, descriptor, image);\n}\n"],[0,1,8,"#ifdef CUTOCL_ROUGH_DIVISION\n#define cutocl_rounded_divide cutocl_corrected_divide\n#else\n#define cutocl_rounded_divide(a, b) ((a) / (b))\n#endif\n\n",2,9,10,11,12,"#ifdef CUTOCL_ROUGH_DIVISION\n// Neither zero, infinite nor NaN.\nstatic bool cutocl_is_ordinary(float value) { return (as_uint(value) << 1) - 1 < 0xfeffffff; }\n\n","// Gives the same special results as `value`, and cannot be flushed.\nstatic float cutocl_float_class(float value) {\n  return cutocl_is_ordinary(value) ? as_float((as_int(value) & INT_MIN) | 0x3f800000) : value;\n}\n\n","// A float's magnitude as x * 2^(y - 150), where x has 24 digits or is 0.\nstatic int2 cutocl_float_parts(float value) {\n  int bits = as_int(value) & INT_MAX, field = max(bits >> 23, 1);\n  int digits = bits - ((field - 1) << 23), zeros = clz(digits) - 8;\n  return (int2)(digits << zeros, field - zeros);\n}\n\n","static int cutocl_small_nearest(float value) { return (int)(value + 256.5f) - 256; }\n\n","// Rounds `digits`, of which there are 25, to a float with the biased exponent. The exact value has\n// the sign of `rest` more, and less than one in size.\nstatic float cutocl_round_to_float(uint digits, int rest, int exponent) {\n  uint odd = (digits - (rest < 0)) << 1 | (rest != 0);\n  int lost = min(max(3 - exponent, 2), 31);\n  uint kept = (odd + (1u << (lost - 1)) - 1 + (odd >> lost & 1)) >> lost;\n  return as_float(exponent > 254 ? 0x7f800000 : ((max(exponent, 1) - 1) << 23) + kept);\n}\n\n","static float cutocl_corrected_divide(float a, float b) {\n  if (as_uint(b) << 1 == 0)  // llvmpipe drops a division by what it knows to be zero\n    return cutocl_float_class(a) * as_float(as_uint(b) | 0x7f800000);\n  if (!cutocl_is_ordinary(a) || !cutocl_is_ordinary(b))\n    return cutocl_float_class(a) / cutocl_float_class(b);\n  int2 over = cutocl_float_parts(a), under = cutocl_float_parts(b);\n  bool is_short = over.x < under.x;\n  int dividend = over.x << is_short;\n  uint divisor = under.x, scaled = (uint)dividend << 24;\n  float reciprocal = 1.0f / under.x;\n  int quotient = dividend * reciprocal * 0x1p24f;\n  quotient += cutocl_small_nearest((int)(scaled - quotient * divisor) * reciprocal);\n  float result = cutocl_round_to_float(quotient, scaled - quotient * divisor,\n                                       over.y - under.y - is_short + 127);\n  return as_float(as_int(result) | ((as_int(a) ^ as_int(b)) & INT_MIN));\n}\n#endif\n\n",13,14,15,16,17,18,19,20,21,"static uint texel_word(__global const cutoclTexture *texture, long offset, int channel,\n                       __global char *textures) {\n  if (offset < 0)\n    return texture->border[channel];\n  if (channel >= CUTOCL_TEXTURE_0_channels)\n    return 0;\n  __global const char *texel = textures + texture->data + offset;\n  if (CUTOCL_TEXTURE_0_channel_bytes == 4)\n    return ((__global const uint *)texel)[channel];\n  int range = CUTOCL_TEXTURE_0_channel_bytes == 1 ? 0x100 : 0x10000;\n  int value = range == 0x100 ? ((__global const uchar *)texel)[channel]\n              : ((__global const ushort *)texel)[channel];\n  if (CUTOCL_TEXTURE_0_kind == 2)\n    return widen_half(value);\n  if (CUTOCL_TEXTURE_0_kind == 0) {\n    range /= 2;\n    value -= value >= range ? 2 * range : 0;\n  }\n  if (CUTOCL_TEXTURE_0_has_unit_values)\n    return as_uint(cutocl_fmaxf(cutocl_rounded_divide((float)value, (float)(range - 1)), -1.0f));\n  return value;\n}\n\n",23,24,25,26,27,28,29,30,31,"static uint texel_word_2(__global const cutoclTexture *texture, long offset, int channel,\n                         __global char *textures) {\n  if (offset < 0)\n    return texture->border[channel];\n  if (channel >= texture->channels)\n    return 0;\n  __global const char *texel = textures + texture->data + offset;\n  if (texture->channel_bytes == 4)\n    return ((__global const uint *)texel)[channel];\n  int range = texture->channel_bytes == 1 ? 0x100 : 0x10000;\n  int value = range == 0x100 ? ((__global const uchar *)texel)[channel]\n              : ((__global const ushort *)texel)[channel];\n  if (texture->kind == 2)\n    return widen_half(value);\n  if (texture->kind == 0) {\n    range /= 2;\n    value -= value >= range ? 2 * range : 0;\n  }\n  if (texture->has_unit_values)\n    return as_uint(cutocl_fmaxf(cutocl_rounded_divide((float)value, (float)(range - 1)), -1.0f));\n  return value;\n}\n\n",33,34,35,36,37,38],[0,1,39,2,9,10,11,12,40,41,42,43,44,45,13,14,15,16,29,18,30,31,21,47,23,24,33,34,35,36,"// tex2D<float>\nstatic float tex2D_float(ulong object, float x, float y, __global char *textures) {\n  return sample_texture_float_2(descriptor_of(object, textures), x, y, 0, 0, textures);\n}\n\n","__kernel void sample(__global float *out, ulong texture, __global char *textures\n                     CUTOCL_OFFSET(out)) {\n  CUTOCL_VARY(out);\n  CUTOCL_FIX(1, texture);\n  CUTOCL_VARY(textures);\n  CUTOCL_ADVANCE(out);\n#ifdef POCL_DEVICE_ADDRESS_BITS\n  cutocl_keep_loops_apart();\n#endif\n  out[get_local_id(0)] = tex2D_float(texture, (uint)get_local_id(0) + 0.75f, 1.0f, textures);\n}\n"]]}
// The kernels of `cutocl devices --test` that find addresses in memory. They stand apart because
// their presence changes the allocator, which the others should meet as ordinary programs do.

// The runtime defines these when it rebuilds a kernel for the arguments that it gets.
#ifndef CUTOCL_FIX
#define CUTOCL_FIX(position, integer)
#define CUTOCL_RESTRICT(position)
#endif
// And these for a driver that must not know which addresses all threads share.
#ifndef CUTOCL_VARY
#define CUTOCL_VARY(address)
#define CUTOCL_VARIED(variable) variable
#endif
// And this for one that overlooks what a pointer shares with a private variable.
#ifndef CUTOCL_ALIASED
#define CUTOCL_ALIASED(variable) variable
#endif

// OpenCL cannot pass a pointer into the middle of a buffer. With CUTOCL_OFFSETS defined, a kernel
// takes one more argument for each pointer, after all others: its offset in bytes.
#ifdef CUTOCL_OFFSETS
#define CUTOCL_OFFSET(p) , long cutocl_offset_##p
#ifndef CUTOCL_ADVANCE
#define CUTOCL_ADVANCE(p) p = (__global void *)((__global char *)p + cutocl_offset_##p)
#endif
#else
#define CUTOCL_OFFSET(p)
#define CUTOCL_ADVANCE(p)
#endif

// Stops the build unless the type has the size and alignment that it has on the host.
#define CUTOCL_ASSERT_LAYOUT(T, size, alignment) \
  typedef char cutocl_layout_##T[sizeof(T) == size && __alignof__(T) == alignment ? 1 : -1]

#if defined(POCL_DEVICE_ADDRESS_BITS) && defined(_CLANG_OPENCL_H)
// PoCL keeps one copy of a value that it takes to be the same in all threads, and overlooks some
// that differ by the path taken. It stops looking for such values at a branch with two arms.
static void cutocl_keep_threads_apart(void) {
#if !defined(__SPIR__) && !defined(__SPIRV__)
  int unknown = 0;
  __asm__("" : "+r"(unknown));
  if (unknown)
    __asm__ volatile(" ");
  else
    __asm__ volatile("");
#endif
}
#endif

#ifdef POCL_DEVICE_ADDRESS_BITS
// PoCL 7 adds barriers to the loops of any kernel, and so needs the same where there are none. This
// barrier lets it vectorise what follows.
static void cutocl_keep_loops_apart(void) {
#ifdef _CLANG_OPENCL_H
  cutocl_keep_threads_apart();
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}
#endif

// As in CUDA, -0 is below 0, and a NaN gives way to a number.
static float cutocl_fminf(float a, float b) {
#ifdef CUTOCL_NVIDIA
  return fmin(a, b);
#else
  return (signbit(b) ? a < b : a <= b) || isnan(b) ? a : b;
#endif
}

// As in CUDA, 0 is above -0, and a NaN gives way to a number.
static float cutocl_fmaxf(float a, float b) {
#ifdef CUTOCL_NVIDIA
  return fmax(a, b);
#else
  return (signbit(b) ? a >= b : a > b) || isnan(b) ? a : b;
#endif
}

// As in CUDA, a pointer to one type may reach an object of another.
typedef float __attribute__((may_alias)) cutocl_any_float;
#define float cutocl_any_float

typedef struct Node Node;

struct __attribute__((may_alias)) Node {
  __global const Node *next;
  long value;
};
CUTOCL_ASSERT_LAYOUT(Node, 16, 8);

typedef struct __attribute__((may_alias)) {
  ulong data;
  long row_pitch;
  long slice_pitch;
  int size[3];
  int channels;
  int channel_bytes;
  int kind;
  int address_mode[3];
  int is_filtered;
  int has_unit_coordinates;
  int has_unit_values;
  uint border[4];
} cutoclTexture;
CUTOCL_ASSERT_LAYOUT(cutoclTexture, 88, 8);

typedef struct __attribute__((may_alias)) {
  int first;
  int second;
  float weight;
} texel_span;

__kernel void walk(__global long *out, __global const Node *node
                   CUTOCL_OFFSET(out) CUTOCL_OFFSET(node)) {
  CUTOCL_VARY(out);
  CUTOCL_VARY(node);
  CUTOCL_ADVANCE(out);
  CUTOCL_ADVANCE(node);
  for (; node != 0; node = node->next)
    *out++ = node->value;
}

static __global const cutoclTexture *descriptor_of(ulong object, __global char *textures) {
  return (__global const cutoclTexture *)(textures + object);
}

static float texel_position(__global const cutoclTexture *texture, int axis, float coordinate) {
  float position = texture->has_unit_coordinates ? coordinate * texture->size[axis] : coordinate;
  return cutocl_fmaxf(cutocl_fminf(position, 1e9f), -1e9f);
}

static int texel_index(int index, int size, int mode) {
  if ((uint)index < (uint)size)
    return index;
  if (mode == 3 || size == 0)
    return -1;
  if (mode == 1)
    return index < 0 ? 0 : size - 1;
  int period = mode == 0 ? size : 2 * size;
  index %= period;
  if (index < 0)
    index += period;
  return index < size ? index : period - 1 - index;
}

static texel_span span_around(__global const cutoclTexture *texture, int axis, float coordinate) {
  float position = texel_position(texture, axis, coordinate) - 0.5f;
  float low = floor(position);
  int steps = convert_int_sat_rtz((position - low) * 256 + 0.5f);
  int index = convert_int_sat_rtz(low) + (steps >> 8);
  int size = texture->size[axis];
  int mode = texture->address_mode[axis];
  texel_span span = {texel_index(index, size, mode), texel_index(index + 1, size, mode),
                     (steps & 255) * (1.0f / 256)};
  return span;
}

static long texel_offset(__global const cutoclTexture *texture, int x, int y, int z) {
  if ((x | y | z) < 0)
    return -1;
  return z * texture->slice_pitch + y * texture->row_pitch +
         (long)x * (texture->channels * texture->channel_bytes);
}

static uint widen_half(uint bits) {
  uint sign = (bits & 0x8000) << 16;
  uint exponent = (bits >> 10) & 31;
  uint fraction = bits & 1023;
  if (exponent == 0)
    return sign | as_uint(fraction * (1.0f / 16777216));
  return sign | ((exponent == 31 ? 255 : exponent + 112) << 23) | (fraction << 13);
}

static uint texel_word(__global const cutoclTexture *texture, long offset, int channel,
                       __global char *textures) {
  if (offset < 0)
    return texture->border[channel];
  if (channel >= texture->channels)
    return 0;
  __global const char *texel = textures + texture->data + offset;
  if (texture->channel_bytes == 4)
    return ((__global const uint *)texel)[channel];
  int range = texture->channel_bytes == 1 ? 0x100 : 0x10000;
  int value = range == 0x100 ? ((__global const uchar *)texel)[channel]
              : ((__global const ushort *)texel)[channel];
  if (texture->kind == 2)
    return widen_half(value);
  if (texture->kind == 0) {
    range /= 2;
    value -= value >= range ? 2 * range : 0;
  }
  if (texture->has_unit_values)
    return as_uint(cutocl_fmaxf((float)value / (float)(range - 1), -1.0f));
  return value;
}

static float from_word_float(uint word) {
  return as_float(word);
}

// __cutocl::texel_of<float>::make
static float texel_of_float_1_make(const uint *words) {
  float texel = from_word_float(words[0]);
  return texel;
}

// __cutocl::filter_texels<float, 2>
static float filter_texels_float_2(__global const cutoclTexture *texture, float x, float y, float z,
                                   int slice, __global char *textures) {
  texel_span across = span_around(texture, 0, x);
  texel_span down = {0, 0, 0};
  texel_span deep = {slice, slice, 0};
  down = span_around(texture, 1, y);
  float sums[1] = {0};
  for (int corner = 0; corner < (1 << 2); ++corner) {
    float weight = ((corner & 1) ? across.weight : 1 - across.weight) *
                   ((corner & 2) ? down.weight : 1 - down.weight) *
                   ((corner & 4) ? deep.weight : 1 - deep.weight);
    long offset = texel_offset(texture, (corner & 1) ? across.second : across.first,
                               (corner & 2) ? down.second : down.first,
                               (corner & 4) ? deep.second : deep.first);
    if (weight != 0) {
      for (int channel = 0; channel < 1; ++channel)
        sums[channel] += weight * as_float(texel_word(texture, offset, channel, textures));
    }
  }
  uint words[1];
  for (int channel = 0; channel < 1; ++channel)
    words[channel] = as_uint(sums[channel]);
  return texel_of_float_1_make(words);
}

static int nearest_texel(__global const cutoclTexture *texture, int axis, float coordinate) {
  return texel_index(convert_int_sat_rtz(floor(texel_position(texture, axis, coordinate))),
                     texture->size[axis], texture->address_mode[axis]);
}

// __cutocl::read_texel<float>
static float read_texel_float(__global const cutoclTexture *texture, long offset,
                              __global char *textures) {
  uint words[1];
  for (int channel = 0; channel < 1; ++channel)
    words[channel] = texel_word(texture, offset, channel, textures);
  return texel_of_float_1_make(words);
}

// __cutocl::sample_texture<float, 2>
static float sample_texture_float_2(__global const cutoclTexture *texture, float x, float y,
                                    float z, int slice, __global char *textures) {
  if (texture->is_filtered)
    return filter_texels_float_2(texture, x, y, z, slice, textures);
  return read_texel_float(texture,
                          texel_offset(texture, nearest_texel(texture, 0, x),
                                       nearest_texel(texture, 1, y), slice), textures);
}

// tex2D<float>
static float tex2D_float(ulong object, float x, float y, __global char *textures) {
  return sample_texture_float_2(descriptor_of(object, textures), x, y, 0, 0, textures);
}

__kernel void sample(__global float *out, ulong texture, __global char *textures
                     CUTOCL_OFFSET(out)) {
  CUTOCL_VARY(out);
  CUTOCL_FIX(1, texture);
  CUTOCL_VARY(textures);
  CUTOCL_ADVANCE(out);
#ifdef POCL_DEVICE_ADDRESS_BITS
  cutocl_keep_loops_apart();
#endif
  out[get_local_id(0)] = tex2D_float(texture, (uint)get_local_id(0) + 0.75f, 1.0f, textures);
}
