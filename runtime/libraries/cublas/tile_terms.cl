// What the kernels for D = alpha A B + beta C + bias share. A work-group makes one tile of D, of
// TILE_M rows and TILE_N columns. The build also defines INTEGRAL, 1 for bytes that are summed in
// integers; and A_ALONG_K and B_ALONG_K, 1 if that factor's inner dimension is the contiguous one.
// Each line of a factor starts at a multiple of 16 bytes.

#define BYTES_half 2
#define BYTES_bfloat 2
#define BYTES_char 1
#define BYTES_float 4
#define IN_BYTES PASTE(BYTES_, IN)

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

#define write_pair_float(p, i, x, y) AT(float2, p, (i) >> 1) = (float2)(x, y)
#define write_pair_int(p, i, x, y) AT(int2, p, (i) >> 1) = (int2)(x, y)
#define write_pair_half(p, i, x, y) vstorea_half2_rte((float2)(x, y), (i) >> 1, (__global half *)(p))
#define write_pair_bfloat(p, i, x, y) AT(uint, p, (i) >> 1) = to_bfloat(x) | (uint)to_bfloat(y) << 16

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

#define RESULT(sum, row, column)                                                                   \
  (alpha * (sum) + (beta != 0 ? beta * read_result(c, PLACE(c_at, row, column)) : 0) +             \
   (bias ? read_result(bias, PLACE(bias_at, row, 0)) : 0))

#define FINISH_ONE(row, column, sum)                                                               \
  if ((row) < size.x && (column) < size.y)                                                         \
  write_result(d, PLACE(d_at, row, column), RESULT(sum, row, column))

// Whether the tile lies inside D, whose even rows start pairs that can be written at once.
#define HAS_PAIRS                                                                                  \
  (corner.x + TILE_M <= size.x && corner.y + TILE_N <= size.y && d_at.s1 == 1 &&                   \
   ((d_at.s0 | d_at.s2 | d_at.s3) & 1) == 0)

#define FINISH_PAIR(row, column, x, y)                                                             \
  PASTE(write_pair_, OUT)(d, PLACE(d_at, 0, column) + (row), RESULT(x, row, column),               \
                          RESULT(y, (row) + 1, column))
