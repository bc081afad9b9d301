// The product by warps, from compute capability 8.0 on. STEPS is 2.

#define SHAPE_half "m16n8k16.row.col.f32.f16.f16.f32"
#define SHAPE_bfloat "m16n8k16.row.col.f32.bf16.bf16.f32"
#define SHAPE_float "m16n8k8.row.col.f32.tf32.tf32.f32"
#define SHAPE_char "m16n8k32.row.col.s32.s8.s8.s32"

// The chunk that this lane names for its warp's first 16 lines, in a slice's first step.
INLINE uint first_block(uint first_line, uint lane, bool is_along_k) {
  if (is_along_k)
    return chunk_offset(first_line + lane % 16, lane / 16, 2 * STEPS);
  return chunk_offset(first_line / 64 * SLICE_K + lane / 16 * 8 + lane % 8,
                      first_line % 64 / 8 + lane / 8 % 2, 8);
}

// The registers of 16 lines for one step: lines 0 to 7 and 8 to 15 of its first half, then those of
// its second. A warp has at most 64 lines.
INLINE uint4 read_block(uint slice, uint first, int block, int step, bool is_along_k) {
  uint x, y, z, w;
  if (is_along_k)
    __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                     : "=r"(x), "=r"(y), "=r"(z), "=r"(w)
                     : "r"(slice + (first ^ 32 * step) + SLICE_BYTES(16 * block)));
  else
    __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0,%1,%2,%3}, [%4];"
                     : "=r"(x), "=r"(y), "=r"(z), "=r"(w)
                     : "r"(slice + (first ^ 32 * block) + 16 * 128 * step));
  // The instruction drops a float's last 13 bits, where cuBLAS rounds.
  if (IN_BYTES == 4)
    __asm__("cvt.rna.tf32.f32 %0, %0; cvt.rna.tf32.f32 %1, %1; cvt.rna.tf32.f32 %2, %2;"
            "cvt.rna.tf32.f32 %3, %3;" : "+r"(x), "+r"(y), "+r"(z), "+r"(w));
  return (uint4)(x, y, z, w);
}

INLINE void add_product(total *sums, uint4 rows, uint low, uint high) {
  __asm__ volatile("mma.sync.aligned." PASTE(SHAPE_, IN)
                   " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
                   : SUM(sums[0]), SUM(sums[1]), SUM(sums[2]), SUM(sums[3])
                   : "r"(rows.x), "r"(rows.y), "r"(rows.z), "r"(rows.w), "r"(low), "r"(high));
}

#define READ(step)                                                                                 \
  FOR(i, BLOCKS_M) lefts[step][i] = read_block(stage, first_left, i, step, A_ALONG_K);             \
  FOR(j, BLOCKS_N)                                                                                 \
  rights[step][j] = read_block(stage + SLICE_BYTES(TILE_M), first_right, j, step, B_ALONG_K)
#define MULTIPLY(step)                                                                             \
  FOR(j, BLOCKS_N) FOR(i, BLOCKS_M) {                                                              \
    add_product(sums[j][2 * i], rights[step][j], lefts[step][i].x, lefts[step][i].z);              \
    add_product(sums[j][2 * i + 1], rights[step][j], lefts[step][i].y, lefts[step][i].w);          \
  }

__kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void product(TERMS) {
  BEGIN_TILE;
  const uint first_left = first_block(first_row, lane, A_ALONG_K);
  const uint first_right = first_block(first_column, lane, B_ALONG_K);
  uint4 lefts[STEPS][BLOCKS_M], rights[STEPS][BLOCKS_N];
#pragma unroll 1
  for (int slice = 0; slice < STAGES; ++slice) {
    FETCH(ring + slice * STAGE_BYTES);
  }
  AWAIT_ALL_BUT((STAGES - 1), "");
  uint stage = ring;
  READ(0);
#pragma unroll 1
  for (int k = 0; k < size.z; k += SLICE_K) {
    READ(1);
    MULTIPLY(0)
    // The slice is now in registers, so its place can take a later one.
    AWAIT_ALL_BUT((STAGES - 2), "");
    FETCH(stage);
    stage = NEXT_STAGE(stage);
    READ(0);
    MULTIPLY(1)
  }
  FINISH_TILE
}
