// The product for any device. Each of its THREADS_M by THREADS_N work-items keeps blocks of 4 by 4
// sums, and fetches its share of the next TILE_K steps while it multiplies the present ones.

#define THREADS (THREADS_M * THREADS_N)
#define BLOCKS_M (TILE_M / THREADS_M / 4)
#define BLOCKS_N (TILE_N / THREADS_N / 4)
// A line of padding spreads a transposing store over the banks.
#define PITCH(lines) ((lines) + 4)
#define SHARE(lines) ((lines) * TILE_K / 4 / THREADS)

#define four_float(p) (*(const __global float4 *)(p))
#define four_half(p) vloada_half4(0, (const __global half *)(p))
#define four_bfloat(p) as_float4(convert_uint4(*(const __global ushort4 *)(p)) << 16)
#define four_char(p) convert_int4(*(const __global char4 *)(p))
#define one_element(p, i) ((total)PASTE(load_, IN)(p, i))

#define INLINE static __attribute__((always_inline))

// The first line and step of a work-item's four neighbouring elements.
INLINE int2 place_in_tile(int part, int lines, bool is_along_k) {
  int four = part * THREADS + (int)get_local_id(0), run = (is_along_k ? TILE_K : lines) / 4;
  return is_along_k ? (int2)(four / run, four % run * 4) : (int2)(four % run * 4, four / run);
}

INLINE total4 fetch(Factor from, int2 at, int first_step, int steps, bool is_along_k) {
  int step = first_step + at.y;
  const __global char *p = from.first + (is_along_k ? at.x * from.pitch + step * (long)IN_BYTES
                                                    : step * from.pitch + at.x * IN_BYTES);
  int left = at.x >= from.lines || step >= steps ? 0 : is_along_k ? steps - step : from.lines - at.x;
  if (left >= 4)
    return PASTE(four_, IN)(p);
  return (total4)(left > 0 ? one_element(p, 0) : 0, left > 1 ? one_element(p, 1) : 0,
                  left > 2 ? one_element(p, 2) : 0, 0);
}

INLINE void keep(__local total4 *tile, int lines, int2 at, total4 four, bool is_along_k) {
  __local total *p = (__local total *)tile + at.y * PITCH(lines) + at.x;
  if (!is_along_k) {
    *(__local total4 *)p = four;
    return;
  }
  p[0] = four.x;
  p[PITCH(lines)] = four.y;
  p[2 * PITCH(lines)] = four.z;
  p[3 * PITCH(lines)] = four.w;
}

#define FOR(i, count) _Pragma("unroll") for (int i = 0; i < (count); ++i)

__kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void product(TERMS) {
  __local total4 lefts[2][TILE_K * PITCH(TILE_M) / 4], rights[2][TILE_K * PITCH(TILE_N) / 4];
  FIND_FACTORS;
  const int x = get_local_id(0) % THREADS_M, y = get_local_id(0) / THREADS_M;
  total4 sums[BLOCKS_M][4 * BLOCKS_N], next_left[SHARE(TILE_M)], next_right[SHARE(TILE_N)];
  FOR(i, BLOCKS_M) FOR(j, 4 * BLOCKS_N) sums[i][j] = 0;

#define FETCH(k)                                                                                   \
  FOR(i, SHARE(TILE_M))                                                                            \
  next_left[i] = fetch(left, place_in_tile(i, TILE_M, A_ALONG_K), k, size.z, A_ALONG_K);           \
  FOR(i, SHARE(TILE_N))                                                                            \
  next_right[i] = fetch(right, place_in_tile(i, TILE_N, B_ALONG_K), k, size.z, B_ALONG_K)

  FETCH(0);
  for (int k = 0, side = 0; k < size.z; k += TILE_K, side ^= 1) {
    FOR(i, SHARE(TILE_M))
    keep(lefts[side], TILE_M, place_in_tile(i, TILE_M, A_ALONG_K), next_left[i], A_ALONG_K);
    FOR(i, SHARE(TILE_N))
    keep(rights[side], TILE_N, place_in_tile(i, TILE_N, B_ALONG_K), next_right[i], B_ALONG_K);
    barrier(CLK_LOCAL_MEM_FENCE);
    FETCH(k + TILE_K);
    FOR(step, TILE_K) FOR(j, BLOCKS_N) {
      total4 row = rights[side][step * PITCH(TILE_N) / 4 + j * THREADS_N + y];
      FOR(i, BLOCKS_M) {
        total4 column = lefts[side][step * PITCH(TILE_M) / 4 + i * THREADS_M + x];
        sums[i][4 * j] += column * row.x;
        sums[i][4 * j + 1] += column * row.y;
        sums[i][4 * j + 2] += column * row.z;
        sums[i][4 * j + 3] += column * row.w;
      }
    }
  }

  const bool has_pairs = HAS_PAIRS;
  FOR(i, BLOCKS_M) FOR(j, 4 * BLOCKS_N) {
    int row = corner.x + 4 * (i * THREADS_M + x);
    int column = corner.y + 4 * (j / 4 * THREADS_N + y) + j % 4;
    total4 sum = sums[i][j];
    if (has_pairs) {
      FINISH_PAIR(row, column, sum.x, sum.y);
      FINISH_PAIR(row + 2, column, sum.z, sum.w);
      continue;
    }
#pragma unroll 1
    for (int below = 0; below < 4; ++below, sum = sum.yzwx)
      FINISH_ONE(row + below, column, sum.x);
  }
}
