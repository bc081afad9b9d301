// Products of a sparse and a dense operand. Beside what numbers.cl needs, the build defines SPARSE,
// the type of the sparse values, SPARSE_IS_REAL, and GROUP, the size of a work-group.
// Entries whose indices lie outside their matrix are ignored.

// An array of indices: its first element, the bytes of each, the base, and, if the array holds
// offsets, the number of lines.
#define INDICES(name) memory name, long4 name##_form
#define INDEX(name, i) read_index(name, name##_form, i)
#define COORDINATE(name, entry) coordinate(name, name##_form, entry)
#define DENSE(name) memory name, long4 name##_layout
#define PLACE(name, row, column) place(name##_layout, row, column, 0)
#define SPARSE_MATRIX                                                                              \
  int rows, int columns, int count, INDICES(of_rows), INDICES(of_columns), memory values, long first

long read_index(INDICES(array), long i) {
  i += array_form.s0;
  long width = array_form.s1;
  return (width == 4   ? AT(int, array, i)
          : width == 8 ? AT(long, array, i)
          : width == 2 ? AT(ushort, array, i)
                       : array_form.s2) -
         array_form.s2;
}

// The first of `count` rising indices that is at least `wanted`.
long lower_bound(INDICES(array), long count, long wanted) {
  long low = 0;
  while (low < count) {
    long middle = (low + count) / 2;
    if (INDEX(array, middle) < wanted)
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}

long coordinate(INDICES(array), long entry) {
  long lines = array_form.s3;
  return lines ? lower_bound(array, array_form, lines + 1, entry + 1) - 1 : INDEX(array, entry);
}

bool is_below(long index, long limit) { return (ulong)index < (ulong)limit; }

number load_sparse(memory from, long index) {
#if SPARSE_IS_REAL
  return from_real(PASTE(load_, SPARSE)(from, index));
#else
  return PASTE(load_, SPARSE)(from, index);
#endif
}

void accumulate(memory to, long index, real2 alpha, number term, real2 beta) {
  number result = times(narrow(alpha), term);
  if (is_nonzero(beta))
    result = plus(result, times(narrow(beta), PASTE(load_, OUT)(to, index)));
  store(to, index, result);
}

// Threads the entries of each row into a list, so that a product can gather where the entries are
// not stored by rows. Scattering would need atomics on every type. `heads` starts as all -1, and
// its last element changes if the rows are out of order. A link is the next entry and the column.
__kernel void link_rows(SPARSE_MATRIX, __global int *heads, __global int2 *links) {
  long entry = get_global_id(0);
  if (entry >= count)
    return;
  long row = INDEX(of_rows, entry), column = COORDINATE(of_columns, entry);
  if (of_columns_form.s3 ? entry == 0 : entry > 0 && INDEX(of_rows, entry - 1) > row)
    atomic_xchg(&heads[rows], 0);
  if (is_below(row, rows) && is_below(column, columns))
    links[entry] = (int2)(atomic_xchg(&heads[row], entry), column);
}

// `lanes` neighbouring work-items share each element of c, which has `width` columns.
__kernel void multiply(SPARSE_MATRIX, int has_lists, __global const int *heads,
                       __global const int2 *links, DENSE(b), DENSE(c), long width, int lanes,
                       int2 conjugates, real2 alpha, real2 beta) {
  __local number sums[GROUP];
  long element = get_global_id(0) >> popcount(lanes - 1), row = element, column = 0;
  int lane = get_local_id(0) & (lanes - 1);
  bool is_active = element < rows * width;
  if (width > 1) {
    row = c_layout.s1 == 1 ? element % rows : element / width;
    column = c_layout.s1 == 1 ? element / rows : element % width;
  }
#define TERM(entry, inner)                                                                         \
  times(conjugate_if(conjugates.x, load_sparse(values, first + entry)),                            \
        conjugate_if(conjugates.y, load(b, PLACE(b, inner, column))))
  number sum = from_real(0);
  if (is_active && has_lists && heads[rows] != -1) {
    for (int entry = lane == 0 ? heads[row] : -1; entry >= 0; entry = links[entry].x)
      sum = plus(sum, TERM(entry, links[entry].y));
  } else if (is_active) {
    bool has_offsets = of_rows_form.s3 != 0;
    long begin =
        has_offsets ? max(INDEX(of_rows, row), 0L) : lower_bound(of_rows, of_rows_form, count, row);
    long end = has_offsets ? min(INDEX(of_rows, row + 1), (long)count)
                           : lower_bound(of_rows, of_rows_form, count, row + 1);
    for (long entry = begin + lane; entry < end; entry += lanes) {
      long inner = INDEX(of_columns, entry);
      if (is_below(inner, columns))
        sum = plus(sum, TERM(entry, inner));
    }
  }
  sums[get_local_id(0)] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (is_active && lane == 0) {
    for (int other = 1; other < lanes; ++other)
      sum = plus(sum, sums[get_local_id(0) + other]);
    accumulate(c, PLACE(c, row, column), alpha, sum, beta);
  }
}

// The sparse matrix is the result, and so has the type OUT.
__kernel void sample(SPARSE_MATRIX, DENSE(a), DENSE(b), long depth, int2 conjugates, real2 alpha,
                     real2 beta) {
  long entry = get_global_id(0);
  if (entry >= count)
    return;
  long row = COORDINATE(of_rows, entry), column = COORDINATE(of_columns, entry);
  if (!is_below(row, rows) || !is_below(column, columns))
    return;
  number sum = from_real(0);
  for (long i = 0; i < depth; ++i)
    sum = plus(sum, times(conjugate_if(conjugates.x, load(a, PLACE(a, row, i))),
                          conjugate_if(conjugates.y, load(b, PLACE(b, i, column)))));
  accumulate(values, first + entry, alpha, sum, beta);
}

enum { GATHER, SCATTER, ADD_SCALED, ROTATE };

// Between a sparse and a dense vector of one type.
__kernel void exchange(SPARSE_MATRIX, DENSE(dense), int kind, real2 c, real2 s) {
  long entry = get_global_id(0);
  if (entry >= count || !is_below(INDEX(of_columns, entry), columns))
    return;
  long at_x = first + entry, at_y = PLACE(dense, INDEX(of_columns, entry), 0);
  number x = load(values, at_x), y = load(dense, at_y);
  if (kind == GATHER) {
    store(values, at_x, y);
  } else if (kind == SCATTER) {
    store(dense, at_y, x);
  } else if (kind == ADD_SCALED) {
    store(dense, at_y, plus(y, times(narrow(c), x)));
  } else {
    store(values, at_x, plus(times(narrow(c), x), times(narrow(s), y)));
    store(dense, at_y, minus(times(narrow(c), y), times(narrow(s), x)));
  }
}
