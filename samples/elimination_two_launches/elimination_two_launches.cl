// The corrected form of elimination_race. Only the end of a launch orders different blocks, so one
// kernel reads the first column, and a second one overwrites it.
// expected from: nvcc 13.0 on an NVIDIA GPU

// Declarations for the support code, which is at the end.
#ifdef CUTOCL_OFFSETS
#define find_factors cutocl_wrapped_find_factors
#define clear_first_column cutocl_wrapped_clear_first_column
#endif

#define N 8
#define TILE 4

__kernel void find_factors(__global const float *matrix, __global float *factors) {
  factors[get_local_id(0)] = matrix[(uint)get_local_id(0) * N] / matrix[0];
}

__kernel void clear_first_column(__global float *matrix, __global const float *factors) {
  int col = (uint)get_group_id(0) * TILE + (uint)get_local_id(0);
  int row = (uint)get_group_id(1) * TILE + (uint)get_local_id(1);
  if (row > 0)
    matrix[row * N + col] -= factors[row] * matrix[col];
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
#undef find_factors
__kernel void find_factors(__global const float *matrix, __global float *factors
                           CUTOCL_OFFSET(matrix) CUTOCL_OFFSET(factors)) {
  CUTOCL_ADVANCE(matrix);
  CUTOCL_ADVANCE(factors);
  cutocl_wrapped_find_factors(matrix, factors);
}

#undef clear_first_column
__kernel void clear_first_column(__global float *matrix, __global const float *factors
                                 CUTOCL_OFFSET(matrix) CUTOCL_OFFSET(factors)) {
  CUTOCL_ADVANCE(matrix);
  CUTOCL_ADVANCE(factors);
  cutocl_wrapped_clear_first_column(matrix, factors);
}
#endif
