// What the kernels for D = alpha A B + beta C + bias share. A work-group makes one tile of D, of
// TILE_M rows and TILE_N columns. The build also defines INTEGRAL, 1 for bytes that are summed in
// integers; and A_ALONG_K and B_ALONG_K, 1 if that factor's inner dimension is the contiguous one.
// Each line of a factor starts at a multiple of 16 bytes.

#define BYTES_half 2
#define BYTES_bfloat 2
#define BYTES_char 1
#define BYTES_float 4
#define BYTES_int 4
#define IN_BYTES PASTE(BYTES_, IN)
#define OUT_BYTES PASTE(BYTES_, OUT)

#if INTEGRAL
typedef int total;
typedef int4 total4;
#define read_result(p, i) AT(int, p, i)
#define write_result(p, i, v) AT(int, p, i) = v
#else
typedef float total;
typedef float4 total4;
#define read_result PASTE(load_, OUT)
#define write_result store
#endif

#define write_pair_float(p, x, y) *(__global float2 *)(p) = (float2)(x, y)
#define write_pair_int(p, x, y) *(__global int2 *)(p) = (int2)(x, y)
#define write_pair_half(p, x, y) vstorea_half2_rte((float2)(x, y), 0, (__global half *)(p))
#define write_pair_bfloat(p, x, y) *(__global uint *)(p) = to_bfloat(x) | (uint)to_bfloat(y) << 16

#define INLINE static __attribute__((always_inline))
#define FOR(i, count) _Pragma("unroll") for (int i = 0; i < (count); ++i)

// `size` is m, n and k. C is read only if beta is not 0, and the bias only if it is given.
#define TERMS                                                                                      \
  int4 size, memory restrict a, long4 a_at, memory restrict b, long4 b_at, memory c, long4 c_at,   \
      memory d, long4 d_at, memory bias, long4 bias_at, total alpha, total beta

// The rows and columns of a factor lie `pitch` bytes apart, or its steps in k do.
typedef struct {
  const __global char *first;
  long pitch;
  int lines;  // from the tile's first row or column to the matrix's last
} Factor;

Factor factor(memory start, long4 at, long line_step, long k_step, int first_line, int lines) {
  return (Factor){start + (at.s0 + get_group_id(2) * at.s3 + first_line * line_step) * IN_BYTES,
                  max(line_step, k_step) * IN_BYTES, lines - first_line};
}

// Neighbouring groups take tiles from eight columns of them, and so share both factors in the cache.
int2 tile_corner(int4 size) {
  int down = (size.x + TILE_M - 1) / TILE_M, across = (size.y + TILE_N - 1) / TILE_N;
  int band = (int)get_group_id(0) / (8 * down), place = (int)get_group_id(0) % (8 * down);
  int width = min(across - 8 * band, 8);
  return (int2)(place / width * TILE_M, (8 * band + place % width) * TILE_N);
}

#define FIND_FACTORS                                                                               \
  const int2 corner = tile_corner(size);                                                           \
  const Factor left = factor(a, a_at, a_at.s1, a_at.s2, corner.x, size.x);                         \
  const Factor right = factor(b, b_at, b_at.s2, b_at.s1, corner.y, size.y)

#define PLACE(at, row, column) place(at, row, column, get_group_id(2))

#define FINISH_ONE(row, column, sum)                                                               \
  if ((row) < size.x && (column) < size.y)                                                         \
  write_result(d, PLACE(d_at, row, column),                                                        \
               alpha * (sum) + (beta != 0 ? beta * read_result(c, PLACE(c_at, row, column)) : 0) + \
                   (bias ? read_result(bias, PLACE(bias_at, row, 0)) : 0))

// Whether rows are neighbours in C and D, where each even one starts an aligned pair.
#define HAS_PAIRS                                                                                  \
  (c_at.s1 == 1 && d_at.s1 == 1 && ((d_at.s0 | d_at.s2 | d_at.s3 | size.x) & 1) == 0)

// One column of each matrix, from some row on. It has no rows if it lies outside D.
typedef struct {
  memory c, d, bias;
  int rows;
} Column;

#define COLUMN_FROM(row, column)                                                                   \
  (Column){c + PLACE(c_at, 0, column) * OUT_BYTES + (row) * (long)OUT_BYTES,                       \
           d + PLACE(d_at, 0, column) * OUT_BYTES + (row) * (long)OUT_BYTES,                       \
           bias ? bias + PLACE(bias_at, row, 0) * OUT_BYTES : 0, (column) < size.y ? size.x - (row) : 0}

INLINE void finish_pair(Column to, int row, total x, total y, total alpha, total beta) {
  if (row >= to.rows)
    return;
  x *= alpha;
  y *= alpha;
  if (beta != 0) {
    x += beta * read_result(to.c, row);
    y += beta * read_result(to.c, row + 1);
  }
  if (to.bias) {
    x += read_result(to.bias, row);
    y += read_result(to.bias, row + 1);
  }
  PASTE(write_pair_, OUT)(to.d + row * OUT_BYTES, x, y);
}
