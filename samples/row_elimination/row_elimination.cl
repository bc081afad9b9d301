// Gaussian elimination of an 8x8 matrix by 4x4 blocks: one launch a pivot, so that blocks never
// read what other blocks write. A __shared__ scalar, a 2-D grid, and 200 identical repeats.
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

#define TILE 4
#define N 8

__kernel void eliminate(int step, __global const float *before, __global float *after
                        CUTOCL_OFFSET(before) CUTOCL_OFFSET(after)) {
  CUTOCL_ADVANCE(before);
  CUTOCL_ADVANCE(after);
  __local float pivot;
  __local float pivot_row[TILE] __attribute__((aligned(16)));
  __local float pivot_col[TILE] __attribute__((aligned(16)));
  int col = (uint)get_group_id(0) * TILE + (uint)get_local_id(0);
  int row = (uint)get_group_id(1) * TILE + (uint)get_local_id(1);
  if (get_local_id(1) == 0)
    pivot_row[get_local_id(0)] = before[step * N + col];
  if (get_local_id(0) == 0)
    pivot_col[get_local_id(1)] = before[row * N + step];
  if ((uint)get_local_id(0) + (uint)get_local_id(1) == 0)
    pivot = before[step * N + step];
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  float value = before[row * N + col];
  if (row > step)
    value =
        col <= step ? 0.f : value - pivot_row[get_local_id(0)] / pivot * pivot_col[get_local_id(1)];
  after[row * N + col] = value;
}
