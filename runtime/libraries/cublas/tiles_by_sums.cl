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

// The first line and step of a work-item's four neighbouring elements.
INLINE int2 place_in_tile(int part, int lines, bool is_along_k) {
  int four = part * THREADS + (uint)get_local_id(0) % THREADS, run = (is_along_k ? TILE_K : lines) / 4;
  return is_along_k ? (int2)(four / run, four % run * 4) : (int2)(four % run * 4, four / run);
}

// Lines past the matrix repeat its last ones, since their sums are dropped.
INLINE const __global char *first_four(Factor from, int2 at, bool is_along_k) {
  return from.first + (is_along_k ? min(at.x, from.lines - 1) * from.pitch + at.y * IN_BYTES
                                  : at.y * from.pitch + min(at.x, (from.lines - 1) & ~3) * IN_BYTES);
}

// The same four at the edge of the matrix, with zeros for what is not there.
INLINE total4 fetch_some(const __global char *p, Factor from, int2 at, int steps, bool is_along_k) {
  int left = at.y >= steps ? 0 : is_along_k ? steps - at.y : from.lines - at.x;
  return (total4)(left > 0 ? one_element(p, 0) : 0, left > 1 ? one_element(p, 1) : 0,
                  left > 2 ? one_element(p, 2) : 0, left > 3 ? one_element(p, 3) : 0);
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

__kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void product(TERMS) {
  __local total4 lefts[2][TILE_K * PITCH(TILE_M) / 4], rights[2][TILE_K * PITCH(TILE_N) / 4];
  FIND_FACTORS;
  // Each 32 work-items are 8 by 4, and so read few different words of local memory.
  const uint item = get_local_id(0) % THREADS, patch = item / 32;
  const int x = patch % (THREADS_M / 8) * 8 + item % 8, y = patch / (THREADS_M / 8) * 4 + item / 8 % 4;
  total4 sums[BLOCKS_M][4 * BLOCKS_N], next_left[SHARE(TILE_M)], next_right[SHARE(TILE_N)];
  FOR(i, BLOCKS_M) FOR(j, 4 * BLOCKS_N) sums[i][j] = 0;

  const __global char *from_left[SHARE(TILE_M)], *from_right[SHARE(TILE_N)];
  FOR(i, SHARE(TILE_M)) from_left[i] = first_four(left, place_in_tile(i, TILE_M, A_ALONG_K), A_ALONG_K);
  FOR(i, SHARE(TILE_N)) from_right[i] = first_four(right, place_in_tile(i, TILE_N, B_ALONG_K), B_ALONG_K);
  const bool has_fours = (A_ALONG_K || left.lines >= TILE_M || left.lines % 4 == 0) &&
                         (B_ALONG_K || right.lines >= TILE_N || right.lines % 4 == 0);

#define FETCH_FACTOR(name, lines, is_along_k, k, is_whole)                                         \
  FOR(i, SHARE(lines)) {                                                                           \
    next_##name[i] = is_whole ? PASTE(four_, IN)(from_##name[i])                                   \
                              : fetch_some(from_##name[i], name, place_in_tile(i, lines, is_along_k), \
                                           size.z - (k), is_along_k);                              \
    from_##name[i] += TILE_K * (is_along_k ? IN_BYTES : name.pitch);                               \
  }
#define FETCH_BOTH(k, is_whole)                                                                    \
  { FETCH_FACTOR(left, TILE_M, A_ALONG_K, k, is_whole) FETCH_FACTOR(right, TILE_N, B_ALONG_K, k, is_whole) }
#define FETCH(k)                                                                                   \
  if (has_fours && (k) + TILE_K <= size.z)                                                         \
    FETCH_BOTH(k, true) else FETCH_BOTH(k, false)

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

#define COLUMN(j) (corner.y + 4 * ((j) / 4 * THREADS_N + y) + (j) % 4)
  if (HAS_PAIRS) {
    FOR(j, 4 * BLOCKS_N) {
      const Column to = COLUMN_FROM(corner.x + 4 * x, COLUMN(j));
      FOR(i, BLOCKS_M) {
        finish_pair(to, 4 * i * THREADS_M, sums[i][j].x, sums[i][j].y, alpha, beta);
        finish_pair(to, 4 * i * THREADS_M + 2, sums[i][j].z, sums[i][j].w, alpha, beta);
      }
    }
    return;
  }
  FOR(i, BLOCKS_M) FOR(j, 4 * BLOCKS_N) {
    total4 sum = sums[i][j];
#pragma unroll 1
    for (int below = 0; below < 4; ++below, sum = sum.yzwx)
      FINISH_ONE(corner.x + 4 * (i * THREADS_M + x) + below, COLUMN(j), sum.x);
  }
}
