// The smallest whole program: allocate, copy in, scale by ten, copy out, release.
// expected from: nvcc 13.0 on an NVIDIA GPU

// Declarations for the support code, which is at the end.
#ifdef CUTOCL_OFFSETS
#define times_ten cutocl_wrapped_times_ten
#endif

__kernel void times_ten(__global float *values) {
  values[(uint)get_global_id(0)] *= 10.0f;
}

// The rest supports the code above.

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

#ifdef CUTOCL_OFFSETS
#undef times_ten
__kernel void times_ten(__global float *values CUTOCL_OFFSET(values)) {
  CUTOCL_ADVANCE(values);
  cutocl_wrapped_times_ten(values);
}
#endif
