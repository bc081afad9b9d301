// The product where D has only a few rows or columns, so that its time goes to reading one factor.
// A tile is a part of one row or column, and SHARERS work-items share out the terms of each sum.
// The factors may lie in any way.

#define SUMS (TILE_M * TILE_N)
// Neighbouring work-items read neighbouring elements of the large factor.
#define ALONG_K (TILE_N == 1 ? A_ALONG_K : B_ALONG_K)

__kernel __attribute__((reqd_work_group_size(SUMS * SHARERS, 1, 1))) void product(TERMS) {
  __local total parts[SHARERS][SUMS + 1];
  const int item = get_local_id(0);
  const int own = ALONG_K ? item / SHARERS : item % SUMS;
  const int sharer = ALONG_K ? item % SHARERS : item / SUMS;
  const int2 corner = tile_corner(size);
  const int row = corner.x + own % TILE_M, column = corner.y + own / TILE_M;
  const long left = PLACE(a_at, min(row, size.x - 1), 0);
  const long right = PLACE(b_at, 0, min(column, size.y - 1));
  total sum = 0;
#pragma unroll 8
  for (int k = sharer; k < size.z; k += SHARERS)
    sum += PASTE(load_, IN)(a, left + k * a_at.s2) * PASTE(load_, IN)(b, right + k * b_at.s1);
  parts[sharer][own] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (sharer == 0) {
    for (int other = 1; other < SHARERS; ++other)
      sum += parts[other][own];
    FINISH_ONE(row, column, sum);
  }
}
