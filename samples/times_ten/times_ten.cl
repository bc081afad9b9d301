// The smallest whole program: allocate, copy in, scale by ten, copy out, release.
// expected from: nvcc 13.0 on an NVIDIA GPU

// OpenCL cannot pass a pointer into the middle of a buffer. With CUTOCL_OFFSETS defined, a kernel
// takes one more argument for each pointer, after all others: its offset in bytes.
#ifdef CUTOCL_OFFSETS
#define CUTOCL_OFFSET(p) , long cutocl_offset_##p
#define CUTOCL_ADVANCE(p) p = (__global void *)((__global char *)p + cutocl_offset_##p)
#else
#define CUTOCL_OFFSET(p)
#define CUTOCL_ADVANCE(p)
#endif

__kernel void times_ten(__global float *values CUTOCL_OFFSET(values)) {
  CUTOCL_ADVANCE(values);
  values[(uint)get_global_id(0)] *= 10.0f;
}
