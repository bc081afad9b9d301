// Factorises and solves batches of small systems, which CLBlast does not offer. Columns are
// contiguous, and pivots and error positions count from 1, as in LAPACK.
#define MATRIX(name, index) ((__global number *)name##_memory + place(name##_at, 0, 0, index))
#define A(row, column) a[(row) + (column) * a_at.s2]
#define INTS(name, index) ((__global int *)name##_memory + place(name##_at, 0, 0, index))

// A group for each matrix.
__kernel void factorise(int n, memory a_memory, long4 a_at, int has_pivots, memory pivots_memory,
                        long4 pivots_at, memory infos_memory, long4 infos_at) {
  volatile __global number *a = MATRIX(a, get_group_id(0));
  int id = get_local_id(0), items = get_local_size(0), info = 0;
  for (int j = 0; j < n; ++j) {
    int best = j;
    number pivot = A(j, j);
    for (int row = j + 1; has_pivots && row < n; ++row)
      if (is_less(magnitude(pivot), magnitude(A(row, j))))
        pivot = A(best = row, j);
    if (has_pivots && id == 0)
      INTS(pivots, get_group_id(0))[j] = best + 1;
    if (info == 0 && is_zero(magnitude(pivot)))
      info = j + 1;
    barrier(CLK_GLOBAL_MEM_FENCE);
    for (int column = id; column < n; column += items) {
      number upper = A(j, column);
      A(j, column) = A(best, column);
      A(best, column) = upper;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    for (int row = j + 1 + id; row < n && !is_zero(magnitude(pivot)); row += items) {
      number factor = A(row, j) = over(A(row, j), pivot);
      for (int column = j + 1; column < n; ++column)
        A(row, column) = minus(A(row, column), times(factor, A(j, column)));
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
  if (id == 0)
    *INTS(infos, get_group_id(0)) = info;
}

void exchange_rows(__global number *x, int n, __global const int *pivots, bool is_backwards) {
  for (int step = 0; step < n; ++step) {
    int row = is_backwards ? n - 1 - step : step;
    number first = x[row];
    x[row] = x[pivots[row] - 1];
    x[pivots[row] - 1] = first;
  }
}

// Solves with one triangle of a, which `operation` may transpose (1) and conjugate (2).
void substitute(__global const number *a, long4 a_at, int operation, bool is_lower, bool is_unit,
                __global number *x, int n) {
  if (operation != 0)
    is_lower = !is_lower;
  for (int step = 0; step < n; ++step) {
    int row = is_lower ? step : n - 1 - step;
    number sum = x[row];
    for (int k = is_lower ? 0 : row + 1; k < (is_lower ? row : n); ++k)
      sum = minus(sum, times(conjugate_if(operation == 2, operation ? A(k, row) : A(row, k)), x[k]));
    x[row] = is_unit ? sum : over(sum, conjugate_if(operation == 2, A(row, row)));
  }
}

int first_zero_on_diagonal(__global const number *a, long4 a_at, int n) {
  for (int j = 0; j < n; ++j)
    if (is_zero(magnitude(A(j, j))))
      return j + 1;
  return 0;
}

// A work-item for each right-hand side. When inverting, those are the identity's columns.
__kernel void solve(int n, int sides, int operation, memory a_memory, long4 a_at, int has_pivots,
                    memory pivots_memory, long4 pivots_at, memory b_memory, long4 b_at, int inverts,
                    memory infos_memory, long4 infos_at) {
  int side = get_global_id(0), matrix = get_global_id(1);
  if (side >= sides)
    return;
  __global const number *a = MATRIX(a, matrix);
  __global number *x = MATRIX(b, matrix) + side * b_at.s2;
  for (int row = 0; inverts && row < n; ++row)
    x[row] = from_real(FROM_LONG(row == side));
  if (inverts && side == 0)
    *INTS(infos, matrix) = first_zero_on_diagonal(a, a_at, n);
  if (has_pivots && operation == 0)
    exchange_rows(x, n, INTS(pivots, matrix), false);
  substitute(a, a_at, operation, operation == 0, operation == 0, x, n);
  substitute(a, a_at, operation, operation != 0, operation != 0, x, n);
  if (has_pivots && operation != 0)
    exchange_rows(x, n, INTS(pivots, matrix), true);
}

// Applies I - factor v v^H to x, where v's first element stands for 1.
void reflect(__global const number *v, number factor, __global number *x, int n) {
  number product = x[0];
  for (int i = 1; i < n; ++i)
    product = plus(product, times(conjugate(v[i]), x[i]));
  product = times(factor, product);
  x[0] = minus(x[0], product);
  for (int i = 1; i < n; ++i)
    x[i] = minus(x[i], times(product, v[i]));
}

// Least squares by Householder's QR, with a work-item for each matrix.
__kernel void fit(int count, int m, int n, int sides, memory a_memory, long4 a_at, memory c_memory,
                  long4 c_at, memory infos_memory, long4 infos_at) {
  int matrix = get_global_id(0);
  if (matrix >= count)
    return;
  __global number *a = MATRIX(a, matrix), *c = MATRIX(c, matrix);
  for (int j = 0; j < n; ++j) {
    __global number *v = &A(j, j);
    real norm = 0;
    for (int i = 0; i < m - j; ++i)
      norm = MATH(hypot)(norm, MATH(hypot)(widen(v[i]).x, widen(v[i]).y));
    if (is_zero(norm))
      continue;
    real diagonal = NEGATE(MATH(copysign)(norm, widen(v[0]).x));
    number lead = minus(v[0], from_real(diagonal));
    number factor = conjugate(over_real(lead, NEGATE(diagonal)));
    v[0] = from_real(diagonal);
    for (int i = 1; i < m - j; ++i)
      v[i] = over(v[i], lead);
    for (int column = j + 1; column < n; ++column)
      reflect(v, factor, &A(j, column), m - j);
    for (int side = 0; side < sides; ++side)
      reflect(v, factor, c + side * c_at.s2 + j, m - j);
  }
  int info = *INTS(infos, matrix) = first_zero_on_diagonal(a, a_at, n);
  for (int side = 0; info == 0 && side < sides; ++side)
    substitute(a, a_at, 0, false, false, c + side * c_at.s2, n);
}
