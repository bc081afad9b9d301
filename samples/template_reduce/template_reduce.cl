// One kernel template, for any element type, block size and operation. Each instance that the
// program launches becomes an OpenCL kernel with a readable name.
// expected from: nvcc 13.0 on an NVIDIA GPU

// Declarations for the support code, which is at the end.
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
#define CUTOCL_PAIRED_BARRIERS
#define barrier(flags) (barrier(flags), barrier(flags))
#endif
#ifdef POCL_DEVICE_ADDRESS_BITS
static void cutocl_keep_threads_apart(void);
#endif

// Sum::operator()<int>
static int Sum_call_int(int a, int b) {
  return a + b;
}

// Reduces n values, none of them negative, with one block.
// reduce<int, 256, Sum>
__kernel void reduce_int_256_Sum(__global const int *restrict in, __global int *out, int n
                                 CUTOCL_OFFSET(in) CUTOCL_OFFSET(out)) {
  CUTOCL_ADVANCE(in);
  CUTOCL_ADVANCE(out);
  __local int partial[256] __attribute__((aligned(16)));
#ifdef POCL_DEVICE_ADDRESS_BITS
  cutocl_keep_threads_apart();
#endif
  const int t = get_local_id(0);
  int value = 0;
  for (int i = t; i < n; i += 256)
    value = Sum_call_int(value, in[i]);
  partial[t] = value;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  // Half of the threads drop out at each step.
  for (int width = 128; width > 0; width /= 2) {
    if (t < width)
      partial[t] = Sum_call_int(partial[t], partial[t + width]);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  }
  if (t == 0)
    *out = partial[0];
}

// Largest::operator()<float>
static float Largest_call_float(float a, float b) {
  return a > b ? a : b;
}

// Reduces n values, none of them negative, with one block.
// reduce<float, 64, Largest>
__kernel void reduce_float_64_Largest(__global const float *restrict in, __global float *out, int n
                                      CUTOCL_OFFSET(in) CUTOCL_OFFSET(out)) {
  CUTOCL_ADVANCE(in);
  CUTOCL_ADVANCE(out);
  __local float partial[64] __attribute__((aligned(16)));
#ifdef POCL_DEVICE_ADDRESS_BITS
  cutocl_keep_threads_apart();
#endif
  const int t = get_local_id(0);
  float value = 0;
  for (int i = t; i < n; i += 64)
    value = Largest_call_float(value, in[i]);
  partial[t] = value;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  // Half of the threads drop out at each step.
  for (int width = 32; width > 0; width /= 2) {
    if (t < width)
      partial[t] = Largest_call_float(partial[t], partial[t + width]);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  }
  if (t == 0)
    *out = partial[0];
}

// The rest supports the code above.

#ifdef POCL_DEVICE_ADDRESS_BITS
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
