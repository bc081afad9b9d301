// Shows whether the device works on the host's own bytes.
__kernel void count(__global int *value) { ++*value; }

// Passes the host's changes on, and leaves every other byte to the kernels that are running.
__kernel void patch(__global uchar *mirror, ulong start, ulong size, __global const uchar *now,
                    __global const uchar *before) {
  size_t i = get_global_id(0);
  if (i < size && now[i] != before[i])
    mirror[start + i] = now[i];
}
