// Small copies and fills as kernels, which can join a chain. Their sizes are in words.

#ifdef CUTOCL_OFFSETS
#define OFFSET_PARAMETER(pointer) , long pointer##_offset
#define AT(pointer) pointer[pointer##_offset / 4 + get_global_id(0)]
#else
#define OFFSET_PARAMETER(pointer)
#define AT(pointer) pointer[get_global_id(0)]
#endif

__kernel void copy_words(__global uint *to, __global const uint *from,
                         uint count OFFSET_PARAMETER(to) OFFSET_PARAMETER(from)) {
  if (get_global_id(0) < count)
    AT(to) = AT(from);
}

__kernel void fill_words(__global uint *to, uint value, uint count OFFSET_PARAMETER(to)) {
  if (get_global_id(0) < count)
    AT(to) = value;
}
