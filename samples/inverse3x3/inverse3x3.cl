// Batched 3x3 inverse, nine threads a matrix in blocks of 288: a reference parameter, a const
// global as an array size, a typedef, a size_t argument, __restrict__ and in-place output.
// expected from: nvcc 13.0 on an NVIDIA GPU

#ifndef cl_khr_fp64
#error "these kernels need cl_khr_fp64"
#endif
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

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

// As in CUDA, a pointer to one type may reach an object of another.
typedef double __attribute__((may_alias)) cutocl_any_double;
#define double cutocl_any_double

#define threads_per_block 288

typedef double real;

static uint next_digit(uint *digits) {
  uint lowest = *digits % 16;
  *digits /= 16;
  return lowest;
}

__kernel void invert(__global const real *in, __global real *out, const ulong count,
                     __global const uint *restrict cofactor_cells
                     CUTOCL_OFFSET(in) CUTOCL_OFFSET(out) CUTOCL_OFFSET(cofactor_cells)) {
  CUTOCL_ADVANCE(in);
  CUTOCL_ADVANCE(out);
  CUTOCL_ADVANCE(cofactor_cells);
  __local real cells[threads_per_block] __attribute__((aligned(16)));
  __local real adjugate[threads_per_block] __attribute__((aligned(16)));
  const uint tx = get_local_id(0);
  const ulong element = (ulong)get_group_id(0) * (uint)get_local_size(0) + tx;
  const bool live = element < count * 9;
  const uint first = tx - tx % 9;
  cells[tx] = live ? in[element] : 1;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  uint digits = cofactor_cells[tx % 9];
  real plus = cells[first + next_digit(&digits)];
  plus *= cells[first + next_digit(&digits)];
  real minus = cells[first + next_digit(&digits)];
  minus *= cells[first + next_digit(&digits)];
  adjugate[tx] = plus - minus;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  real determinant = 0;
  for (int k = 0; k < 3; ++k)
    determinant += cells[first + k] * adjugate[first + 3 * k];
  if (live)
    out[element] = adjugate[tx] / determinant;
}
