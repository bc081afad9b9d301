// Gaussian elimination of an 8x8 matrix by 4x4 blocks: one launch a pivot, so that blocks never
// read what other blocks write. A __shared__ scalar, a 2-D grid, and 200 identical repeats.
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

#define TILE 4
#define N 8

__kernel void eliminate(int step, __global const float *before, __global float *after
                        CUTOCL_OFFSET(before) CUTOCL_OFFSET(after)) {
  CUTOCL_ADVANCE(before);
  CUTOCL_ADVANCE(after);
  __local float pivot;
  __local float pivot_row[TILE] __attribute__((aligned(16)));
  __local float pivot_col[TILE] __attribute__((aligned(16)));
  const uint tx = get_local_id(0);
  const uint ty = get_local_id(1);
  int col = (uint)get_group_id(0) * TILE + tx;
  int row = (uint)get_group_id(1) * TILE + ty;
  if (ty == 0)
    pivot_row[tx] = before[step * N + col];
  if (tx == 0)
    pivot_col[ty] = before[row * N + step];
  if (tx + ty == 0)
    pivot = before[step * N + step];
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  float value = before[row * N + col];
  if (row > step)
    value = col <= step ? 0.f : value - pivot_row[tx] / pivot * pivot_col[ty];
  after[row * N + col] = value;
}
