// What the products on NVIDIA's matrix units share. WARPS_M by WARPS_N warps make a tile. Local
// memory holds a ring of STAGES slices of each factor, which fill in the background. A slice is
// STEPS instructions deep, each of 32 bytes. Only factors of 16 bits can lie across k.
//
// An instruction's rows are D's columns, so that a lane's pairs of sums are neighbours in memory.

#define THREADS (32 * WARPS_M * WARPS_N)
#define BLOCKS_M (TILE_M / WARPS_M / 16)
#define BLOCKS_N (TILE_N / WARPS_N / 16)
#define SLICE_K (32 * STEPS / IN_BYTES)
#define SLICE_BYTES(lines) ((lines) * 32 * STEPS)
#define STAGE_BYTES SLICE_BYTES(TILE_M + TILE_N)
#define ITEM ((uint)get_local_id(0) % THREADS)

#if INTEGRAL
#define SUM "+r"
#else
#define SUM "+f"
#endif

// A slice is made of runs: lines along k, or else 64 lines of one step in k. Their chunks of 16
// bytes change places, so that those of eight runs lie in different banks.
#define CHUNKS(is_along_k) (is_along_k ? 2 * STEPS : 8)

INLINE uint chunk_offset(uint run, uint chunk, uint chunks) {
  return 16 * (run * chunks + (chunk ^ (run / (8 / chunks) % chunks)));
}

// A work-item copies one chunk from every so many runs of each slice.
typedef struct {
  const __global char *next;
  uint place;
} Copier;

INLINE Copier copier(Factor from, bool is_along_k) {
  const uint chunks = CHUNKS(is_along_k), run = ITEM / chunks, chunk = ITEM % chunks;
  return (Copier){from.first + run * from.pitch + 16 * chunk, chunk_offset(run, chunk, chunks)};
}

// Starts to copy the next slice. With `steps` left in k, it gets zeros for what is not there.
INLINE void fetch(Copier *copier, uint slice, Factor from, int lines, int steps, bool is_along_k,
                  bool is_inside) {
  const int chunks = CHUNKS(is_along_k), stride = THREADS / chunks;
  FOR(part, SLICE_BYTES(lines) / 16 / THREADS) {
    // Across k, all steps of 64 lines come before those of the next.
    const int runs = is_along_k ? part * stride : part * stride % SLICE_K;
    const int skipped = is_along_k ? 0 : part * stride / SLICE_K * 128;
    const uint place = slice + copier->place + part * 16 * THREADS;
    const __global char *source = copier->next + runs * from.pitch + skipped;
    const int length = is_along_k ? min(steps, SLICE_K) : min(from.lines, lines);
    const int given = (int)(ITEM / chunks) + runs >= (is_along_k ? from.lines : steps)
                          ? 0
                          : clamp(length * IN_BYTES - skipped - 16 * (int)(ITEM % chunks), 0, 16);
    if (is_inside)
      __asm__ volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16;"
                       : : "r"(place), "l"(source));
    else
      __asm__ volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;"
                       : : "r"(place), "l"(given > 0 ? source : from.first), "r"(given));
  }
  copier->next += SLICE_K * (is_along_k ? IN_BYTES : from.pitch);
}

#define BEGIN_TILE                                                                                 \
  __local uint4 stages[STAGES * STAGE_BYTES / 16] __attribute__((aligned(1024)));                  \
  FIND_FACTORS;                                                                                    \
  const uint ring = (uint)(size_t)stages, warp = ITEM / 32, lane = ITEM % 32;                      \
  const uint first_row = warp % WARPS_M * 16 * BLOCKS_M, first_column = warp / WARPS_M * 16 * BLOCKS_N; \
  const bool is_whole = left.lines >= TILE_M && right.lines >= TILE_N;                             \
  Copier from_left = copier(left, A_ALONG_K), from_right = copier(right, B_ALONG_K);               \
  int unfetched = size.z;                                                                          \
  total sums[BLOCKS_N][2 * BLOCKS_M][4];                                                           \
  FOR(j, BLOCKS_N) FOR(i, 2 * BLOCKS_M) FOR(each, 4) sums[j][i][each] = 0

#define NEXT_STAGE(stage) (stage == ring + (STAGES - 1) * STAGE_BYTES ? ring : stage + STAGE_BYTES)

#define FETCH_BOTH(stage, is_inside)                                                               \
  fetch(&from_left, stage, left, TILE_M, unfetched, A_ALONG_K, is_inside),                         \
      fetch(&from_right, stage + SLICE_BYTES(TILE_M), right, TILE_N, unfetched, B_ALONG_K, is_inside)
#define FETCH(stage)                                                                               \
  if (is_whole && unfetched >= SLICE_K)                                                            \
    FETCH_BOTH(stage, true);                                                                       \
  else if (unfetched > 0)                                                                          \
    FETCH_BOTH(stage, false);                                                                      \
  unfetched -= SLICE_K;                                                                            \
  __asm__ volatile("cp.async.commit_group;")

#define TEXT_(x) #x
#define TEXT(x) TEXT_(x)
// Waits until all the group's slices but the newest `count` have arrived.
#define AWAIT_ALL_BUT(count, fence)                                                                \
  __asm__ volatile("cp.async.wait_group " TEXT(count) ";" fence " bar.sync 0;" : : : "memory")

#define ROW(i) (corner.x + first_row + 8 * (i) + lane % 4 * 2)
#define COLUMN(j, side) (corner.y + first_column + 16 * (j) + 8 * (side) + lane / 4)
#define FINISH_PAIRS(beta, adds_bias)                                                              \
  FOR(j, BLOCKS_N) FOR(side, 2) {                                                                  \
    Column to = COLUMN_FROM((int)ROW(0), (int)COLUMN(j, side));                                    \
    to.bias = adds_bias ? to.bias : 0;                                                             \
    FOR(i, 2 * BLOCKS_M)                                                                           \
    finish_pair(to, 8 * i, sums[j][i][2 * side], sums[j][i][2 * side + 1], alpha, beta);           \
  }
// Odd layouts are rare, and get a loop.
#define FINISH_TILE                                                                                \
  if (HAS_PAIRS && beta == 0 && !bias) {                                                           \
    FINISH_PAIRS(0, false)                                                                         \
  } else if (HAS_PAIRS) {                                                                          \
    FINISH_PAIRS(beta, true)                                                                       \
  } else {                                                                                         \
    total kept[BLOCKS_N * BLOCKS_M * 8];                                                           \
    FOR(j, BLOCKS_N) FOR(i, 2 * BLOCKS_M) FOR(each, 4)                                             \
    kept[(j * 2 * BLOCKS_M + i) * 4 + each] = sums[j][i][each];                                    \
    _Pragma("unroll 1") for (int each = 0; each < BLOCKS_N * BLOCKS_M * 8; ++each)                 \
      FINISH_ONE((int)ROW(each / 4 % (2 * BLOCKS_M)) + each % 2,                                   \
                 (int)COLUMN(each / (8 * BLOCKS_M), each / 2 % 2), kept[each]);                    \
  }
