// Each thread adds up its distance to all points, which pass through shared memory in tiles.
// expected from: nvcc 13.0 on an NVIDIA GPU

// Declarations for the support code, which is at the end.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CUTOCL_PAIRED_BARRIERS
#define barrier(flags) (barrier(flags), barrier(flags))
#endif
#ifdef POCL_DEVICE_ADDRESS_BITS
static void cutocl_keep_loaded_values(void);
#endif
#ifdef CUTOCL_OFFSETS
#define distance_sums cutocl_wrapped_distance_sums
#endif

#define count 128

__kernel void distance_sums(__global const int *points, __global int *sums,
                            __local uint4 *dynamic_shared) {
  const uint block_dim_x = get_local_size(0);
  __local int *tile = (__local int *)dynamic_shared;
#ifdef POCL_DEVICE_ADDRESS_BITS
  cutocl_keep_loaded_values();
#endif
  const int own = get_global_id(0);
  int sum = 0;
  for (int start = 0; start < count; start += block_dim_x) {
    tile[get_local_id(0)] = points[start + (uint)get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (int k = 0; k < block_dim_x; ++k)
      sum += (int)abs(points[own] - tile[k]);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);  // all have read the tile before any refills it
  }
  sums[own] = sum;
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

#ifdef POCL_DEVICE_ADDRESS_BITS
// PoCL 7 repeats a load rather than keep its value, even after the memory has changed. A barrier
// loop with two exits makes it compile the kernel another way. A host that has set
// POCL_PREGION_VALUE_REMAT=0 in its environment may define CUTOCL_LOADS_ARE_KEPT instead.
static void cutocl_keep_loaded_values(void) {
#if defined(_CLANG_OPENCL_H) && !defined(CUTOCL_LOADS_ARE_KEPT)
  volatile int never = 0;
  while (never) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (never)
      break;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
#endif
}
#endif

#ifdef CUTOCL_OFFSETS
#undef distance_sums
__kernel void distance_sums(__global const int *points, __global int *sums,
                            __local uint4 *dynamic_shared
                            CUTOCL_OFFSET(points) CUTOCL_OFFSET(sums)) {
  CUTOCL_ADVANCE(points);
  CUTOCL_ADVANCE(sums);
  cutocl_wrapped_distance_sums(points, sums, dynamic_shared);
}
#endif
