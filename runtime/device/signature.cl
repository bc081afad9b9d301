// What lets a host call the kernels safely: pointer offsets and checks of shared layouts.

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

// PoCL 3 calls a kernel without regard to its arguments' alignment attributes, unless it inlines it.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CUTOCL_ALIGNED_ARGUMENTS __attribute__((always_inline))
#else
#define CUTOCL_ALIGNED_ARGUMENTS
#endif
