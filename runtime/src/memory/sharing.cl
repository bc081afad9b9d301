// Shows whether the device works on the host's own bytes.
__kernel void count(__global int *value) { ++*value; }

// Passes the host's changes on, and leaves every other byte to the kernels that are running.
__kernel void patch(__global uchar *mirror, ulong start, ulong size, __global const uchar *now,
                    __global const uchar *before) {
  size_t i = get_global_id(0);
  if (i < size && now[i] != before[i])
    mirror[start + i] = now[i];
}

// Makes the shadow equal to the mirror, and enters the round for each part in which it was not.
__kernel void compare(__global const uint4 *mirror, ulong start, ulong count,
                      __global uint4 *shadow, __global uint *rounds, uint part_size, uint round) {
  size_t i = get_global_id(0);
  if (i < count && any(mirror[start + i] != shadow[i])) {
    shadow[i] = mirror[start + i];
    rounds[i / part_size] = round;
  }
}
