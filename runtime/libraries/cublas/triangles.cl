// Solves with a small triangular matrix by substitution.
#define SIDE 32    // the largest matrix, and a group's first dimension
#define COLUMNS 8  // its second, at most

// b = a^-1 b, for a lower triangle. A work-item holds one element of b, and the rows become known
// one after another. `volatile` keeps PoCL 7 from moving a load past a barrier.
__kernel void substitute(long2 size, memory b, long4 b_at, memory a, long4 a_at, int conjugates,
                         int is_unit) {
  volatile __local number entries[SIDE][SIDE], known[COLUMNS][SIDE];
  int row = get_local_id(0), slot = get_local_id(1);
  long column = get_global_id(1), matrix = get_global_id(2);
  for (int j = slot; j <= row && row < size.x; j += get_local_size(1))
    entries[j][row] = conjugate_if(conjugates, load(a, place(a_at, row, j, matrix)));
  bool is_inside = row < size.x && column < size.y;
  number value = is_inside ? load(b, place(b_at, row, column, matrix)) : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int j = 0; j < size.x; ++j) {
    if (row == j)
      known[slot][j] = value = is_unit ? value : over(value, entries[j][j]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (row > j && is_inside)
      value = minus(value, times(entries[j][row], known[slot][j]));
  }
  if (is_inside)
    store(b, place(b_at, row, column, matrix), value);
}
