// The product on NVIDIA's matrix units, from compute capability 8.0 on. WARPS_M by WARPS_N warps
// share a tile. Local memory holds a ring of STAGES slices of each factor, which fill in the
// background. A slice is STEPS instructions deep, each of 32 bytes, and is kept in chunks of 16.
//
// The instruction's rows are D's columns, so that a lane's pairs of sums are neighbours in memory.
// Only factors of 16 bits can lie across k.

#define THREADS (32 * WARPS_M * WARPS_N)
#define BLOCKS_M (TILE_M / WARPS_M / 16)
#define BLOCKS_N (TILE_N / WARPS_N / 16)
#define SLICE_K (32 * STEPS / IN_BYTES)
#define SLICE_BYTES(lines) ((lines) * 32 * STEPS)
#define STAGE_BYTES SLICE_BYTES(TILE_M + TILE_N)
#define SHARE(lines) (SLICE_BYTES(lines) / 16 / THREADS)

#define SHAPE_half "m16n8k16.row.col.f32.f16.f16.f32"
#define SHAPE_bfloat "m16n8k16.row.col.f32.bf16.bf16.f32"
#define SHAPE_float "m16n8k8.row.col.f32.tf32.tf32.f32"
#define SHAPE_char "m16n8k32.row.col.s32.s8.s8.s32"
#if INTEGRAL
#define SUM "+r"
#else
#define SUM "+f"
#endif

#define INLINE static __attribute__((always_inline))
#define FOR(i, count) _Pragma("unroll") for (int i = 0; i < (count); ++i)

// Where a slice keeps a chunk of one of its runs, which are lines along k, or else steps in k.
// Chunks change places so that those of eight runs lie in different banks.
INLINE uint chunk_offset(uint run, uint chunk, uint chunks) {
  uint turn = chunks >= 8 ? run % 8 : run / (8 / chunks) % chunks;
  return 16 * (run * chunks + (chunk ^ turn));
}

// Starts to copy a slice, with zeros for what lies outside the matrix.
INLINE void fetch(uint to, Factor from, int lines, int first_step, int steps, bool is_along_k,
                  bool is_inside) {
  const int chunks = is_along_k ? 2 * STEPS : lines / 8;
  const int first_run = get_local_id(0) / chunks, chunk = get_local_id(0) % chunks;
  const int runs = is_along_k ? from.lines : steps - first_step;
  const int bytes = clamp((is_along_k ? min(steps - first_step, SLICE_K) : min(from.lines, lines)) *
                              IN_BYTES - 16 * chunk, 0, 16);
  const __global char *p = from.first + first_run * from.pitch + 16 * chunk +
                           first_step * (is_along_k ? IN_BYTES : from.pitch);
  FOR(part, SHARE(lines)) {
    int run = first_run + part * (THREADS / chunks);
    uint place = to + chunk_offset(run, chunk, chunks);
    const __global char *source = p + part * (THREADS / chunks) * from.pitch;
    int given = run < runs ? bytes : 0;
    if (is_inside)
      __asm__ volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16;"
                       : : "r"(place), "l"(source));
    else
      __asm__ volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;"
                       : : "r"(place), "l"(given > 0 ? source : from.first), "r"(given));
  }
}

// The registers of 16 lines for one step: lines 0 to 7 and 8 to 15 of its first half, then those of
// its second.
INLINE uint4 read_block(uint slice, int lines, int first_line, int step, bool is_along_k) {
  const uint lane = get_local_id(0) % 32;
  uint x, y, z, w;
  if (is_along_k)
    __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                     : "=r"(x), "=r"(y), "=r"(z), "=r"(w)
                     : "r"(slice + chunk_offset(first_line + lane % 16, 2 * step + lane / 16,
                                                2 * STEPS)));
  else
    __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0,%1,%2,%3}, [%4];"
                     : "=r"(x), "=r"(y), "=r"(z), "=r"(w)
                     : "r"(slice + chunk_offset(16 * step + lane / 16 * 8 + lane % 8,
                                                first_line / 8 + lane / 8 % 2, lines / 8)));
  // The instruction drops a float's last 13 bits, where cuBLAS rounds. An infinity stays one.
  uint4 block = (uint4)(x, y, z, w);
  return IN_BYTES == 4 ? select(block + 0x1000, block, isnan(as_float4(block))) : block;
}

INLINE void add_product(total *sums, uint4 rows, uint low, uint high) {
  __asm__ volatile("mma.sync.aligned." PASTE(SHAPE_, IN)
                   " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
                   : SUM(sums[0]), SUM(sums[1]), SUM(sums[2]), SUM(sums[3])
                   : "r"(rows.x), "r"(rows.y), "r"(rows.z), "r"(rows.w), "r"(low), "r"(high));
}

#define TEXT_(x) #x
#define TEXT(x) TEXT_(x)
// Waits until all the group's slices but the newest `count` have arrived.
#define AWAIT_ALL_BUT(count)                                                                       \
  __asm__ volatile("cp.async.wait_group " TEXT(count) "; bar.sync 0;" : : : "memory")

__kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void product(TERMS) {
  __local uint4 stages[STAGES * STAGE_BYTES / 16];
  FIND_FACTORS;
  const uint ring = (uint)(size_t)stages;
  const int warp = get_local_id(0) / 32, lane = get_local_id(0) % 32;
  const int first_row = warp % WARPS_M * 16 * BLOCKS_M, first_column = warp / WARPS_M * 16 * BLOCKS_N;
  const bool is_whole = left.lines >= TILE_M && right.lines >= TILE_N;
  total sums[BLOCKS_N][2 * BLOCKS_M][4];
  uint4 lefts[2][BLOCKS_M], rights[2][BLOCKS_N];
  FOR(j, BLOCKS_N) FOR(i, 2 * BLOCKS_M) FOR(each, 4) sums[j][i][each] = 0;

#define FETCH_BOTH(stage, k, is_inside)                                                            \
  fetch(stage, left, TILE_M, k, size.z, A_ALONG_K, is_inside),                                     \
      fetch(stage + SLICE_BYTES(TILE_M), right, TILE_N, k, size.z, B_ALONG_K, is_inside)
#define FETCH(stage, k)                                                                            \
  if (is_whole && (k) + SLICE_K <= size.z)                                                         \
    FETCH_BOTH(stage, k, true);                                                                    \
  else if ((k) < size.z)                                                                           \
    FETCH_BOTH(stage, k, false);                                                                   \
  __asm__ volatile("cp.async.commit_group;")
#define READ(side, stage, step)                                                                    \
  FOR(i, BLOCKS_M) lefts[side][i] = read_block(stage, TILE_M, first_row + 16 * i, step, A_ALONG_K); \
  FOR(j, BLOCKS_N)                                                                                 \
  rights[side][j] =                                                                                \
      read_block(stage + SLICE_BYTES(TILE_M), TILE_N, first_column + 16 * j, step, B_ALONG_K)

  FOR(slice, STAGES) { FETCH(ring + slice * STAGE_BYTES, slice * SLICE_K); }
  AWAIT_ALL_BUT((STAGES - 1));
  uint stage = ring;
  READ(0, stage, 0);
  // A round has two steps, so that the two sets of registers take turns.
  for (int k = 0; k < size.z;)
    FOR(turn, 2) {
      if ((turn + 1) % STEPS == 0) {
        // The slice is now in registers, so its place can take a later one.
        AWAIT_ALL_BUT((STAGES - 2));
        FETCH(stage, k + STAGES * SLICE_K);
        stage = stage == ring + (STAGES - 1) * STAGE_BYTES ? ring : stage + STAGE_BYTES;
      }
      READ(1 - turn, stage, (turn + 1) % STEPS);
      if (STEPS == 2 || k < size.z)
        FOR(j, BLOCKS_N) FOR(i, BLOCKS_M) {
          add_product(sums[j][2 * i], rights[turn][j], lefts[turn][i].x, lefts[turn][i].z);
          add_product(sums[j][2 * i + 1], rights[turn][j], lefts[turn][i].y, lefts[turn][i].w);
        }
      k += (turn + 1) % STEPS == 0 ? SLICE_K : 0;
    }

#define EACH_PAIR FOR(j, BLOCKS_N) FOR(side, 2) FOR(i, 2 * BLOCKS_M)
#define ROW (corner.x + first_row + 8 * i + lane % 4 * 2)
#define COLUMN (corner.y + first_column + 16 * j + 8 * side + lane / 4)
  if (HAS_PAIRS) {
    if (beta == 0 && !bias) {
      EACH_PAIR FINISH_PAIR(ROW, COLUMN, sums[j][i][2 * side], sums[j][i][2 * side + 1]);
    } else {
      EACH_PAIR FINISH_PAIR(ROW, COLUMN, sums[j][i][2 * side], sums[j][i][2 * side + 1]);
    }
    return;
  }
  // The edge is rare, so it gets a loop.
  total kept[BLOCKS_N * BLOCKS_M * 8];
  FOR(j, BLOCKS_N) FOR(i, 2 * BLOCKS_M) FOR(each, 4)
  kept[(j * 2 * BLOCKS_M + i) * 4 + each] = sums[j][i][each];
#pragma unroll 1
  for (int each = 0; each < BLOCKS_N * BLOCKS_M * 8; ++each) {
    int j = each / (8 * BLOCKS_M), i = each / 4 % (2 * BLOCKS_M), side = each / 2 % 2;
    FINISH_ONE(ROW + each % 2, COLUMN, kept[each]);
  }
}
