// Kernels with a work-item for each element of `size` rows and columns, in each matrix of a batch.
#define HERE(layout) place(layout, get_global_id(0), get_global_id(1), get_global_id(2))
#define IS_OUTSIDE(size) ((long)get_global_id(0) >= size.x || (long)get_global_id(1) >= size.y)

__kernel void convert(long2 size, memory to, long4 to_at, memory from, long4 from_at) {
  if (!IS_OUTSIDE(size))
    store(to, HERE(to_at), load(from, HERE(from_at)));
}

// c = alpha a + beta b. A term with a factor of zero is not read.
__kernel void combine(long2 size, memory c, long4 c_at, memory a, long4 a_at, memory b, long4 b_at,
                      real2 alpha, real2 beta, int2 conjugates) {
  if (IS_OUTSIDE(size))
    return;
  number sum = 0;
  if (is_nonzero(alpha))
    sum = times(narrow(alpha), conjugate_if(conjugates.x, load(a, HERE(a_at))));
  if (is_nonzero(beta))
    sum = plus(sum, times(narrow(beta), conjugate_if(conjugates.y, load(b, HERE(b_at)))));
  store(c, HERE(c_at), sum);
}

__kernel void multiply(long2 size, memory c, long4 c_at, memory a, long4 a_at, memory b,
                       long4 b_at) {
  if (!IS_OUTSIDE(size))
    store(c, HERE(c_at), times(load(a, HERE(a_at)), load(b, HERE(b_at))));
}

void accumulate(memory to, long index, real2 alpha, number sum, real2 beta) {
  sum = times(narrow(alpha), sum);
  store(to, index, is_nonzero(beta) ? plus(sum, times(narrow(beta), load(to, index))) : sum);
}

// c = alpha a b + beta c, straight from memory, for a c with too few columns to fill tiles, and for
// software doubles.
__kernel void thin_product(long2 size, memory c, long4 c_at, memory a, long4 a_at, memory b,
                           long4 b_at, long depth, real2 alpha, real2 beta, int2 conjugates) {
  if (IS_OUTSIDE(size))
    return;
  long left = place(a_at, get_global_id(0), 0, get_global_id(2));
  long right = place(b_at, 0, get_global_id(1), get_global_id(2));
  number sum = 0;
  for (long k = 0; k < depth; ++k)
    sum = plus(sum, times(conjugate_if(conjugates.x, load(a, left + k * a_at.s2)),
                          conjugate_if(conjugates.y, load(b, right + k * b_at.s1))));
  accumulate(c, HERE(c_at), alpha, sum, beta);
}

// y = alpha a x + beta y, where a has `width` columns, and band.x and band.y diagonals below and
// above the main one. The rest counts as absent rather than zero, so an infinity does not spread.
__kernel void banded_product(long2 size, memory y, long4 y_at, memory a, long4 a_at, memory x,
                             long4 x_at, long width, long2 band, real2 alpha, real2 beta,
                             int conjugates, int is_unit) {
  if (IS_OUTSIDE(size))
    return;
  long row = get_global_id(0);
  number sum = 0;
  for (long k = max(row - band.x, 0L); k <= min(row + band.y, width - 1); ++k) {
    number entry = conjugate_if(conjugates, load(a, place(a_at, row, k, 0)));
    number element = load(x, place(x_at, k, 0, 0));
    sum = plus(sum, is_unit && k == row ? element : times(entry, element));
  }
  accumulate(y, HERE(y_at), alpha, sum, beta);
}

__kernel void turn(long2 size, memory x, long4 x_at, memory y, long4 y_at, real2 c, real2 s) {
  if (IS_OUTSIDE(size))
    return;
  number a = load(x, HERE(x_at)), b = load(y, HERE(y_at));
  store(x, HERE(x_at), plus(times_real(a, c.x), times(narrow(s), b)));
  store(y, HERE(y_at), minus(times_real(b, c.x), times(conjugate(narrow(s)), a)));
}

// ReLU, or the approximation of GELU by a hyperbolic tangent.
__kernel void activate(long2 size, memory values, long4 at, int is_gelu) {
  if (IS_OUTSIDE(size))
    return;
  real x = widen(load(values, HERE(at))).x;
  real cubic = ADD(x, MUL(MUL(MUL(FROM_FLOAT(0.044715f), x), x), x));
  real slope = ADD(FROM_LONG(1), MATH(tanh)(MUL(FROM_FLOAT(0.7978845608f), cubic)));
  real gelu = MUL(MUL(x, FROM_FLOAT(0.5f)), slope);
  store(values, HERE(at), from_real(is_gelu ? gelu : is_less(x, 0) ? 0 : x));
}

// A bit for each value that ReLU lets through. A work-item makes one byte.
__kernel void keep_signs(long2 size, memory mask, long4 mask_at, memory values, long4 at, long rows) {
  if (IS_OUTSIDE(size))
    return;
  uchar bits = 0;
  for (long first = 8 * get_global_id(0), row = first; row < min(first + 8, rows); ++row)
    if (is_less(0, widen(load(values, place(at, row, get_global_id(1), get_global_id(2)))).x))
      bits |= 1 << (row - first);
  ((__global uchar *)mask)[HERE(mask_at)] = bits;
}

__kernel void back_through_relu(long2 size, memory values, long4 at, memory mask, long4 mask_at) {
  if (IS_OUTSIDE(size))
    return;
  long byte = place(mask_at, get_global_id(0) / 8, get_global_id(1), get_global_id(2));
  if (!(((__global uchar *)mask)[byte] >> get_global_id(0) % 8 & 1))
    store(values, HERE(at), 0);
}

// Multiplies by the derivative of GELU's approximation at `inputs`.
__kernel void back_through_gelu(long2 size, memory values, long4 at, memory inputs, long4 inputs_at) {
  if (IS_OUTSIDE(size))
    return;
  real x = widen(load(inputs, HERE(inputs_at))).x, one = FROM_LONG(1);
  real square = MUL(MUL(FROM_FLOAT(0.044715f), x), x), scaled = MUL(FROM_FLOAT(0.7978845608f), x);
  real tangent = MATH(tanh)(MUL(scaled, ADD(one, square)));
  real rise = MUL(SUB(one, MUL(tangent, tangent)), MUL(scaled, ADD(one, MUL(FROM_LONG(3), square))));
  store(values, HERE(at),
        times_real(load(values, HERE(at)), MUL(FROM_FLOAT(0.5f), ADD(ADD(one, tangent), rise))));
}

__kernel void sum_rows(long2 size, memory sums, long4 sums_at, memory a, long4 a_at, long columns) {
  if (IS_OUTSIDE(size))
    return;
  number sum = 0;
  for (long column = 0; column < columns; ++column)
    sum = plus(sum, load(a, place(a_at, get_global_id(0), column, get_global_id(2))));
  store(sums, HERE(sums_at), sum);
}
