// Reduces vectors in two launches: each group's part, and then the parts.
#define GROUP 256  // at most

// As Reduction in routines.h.
enum { DOT, CONJUGATE_DOT, MAGNITUDES, NORM, PEAK, LARGEST, SMALLEST };

// A norm sums the squares of small, middling and large numbers apart, each scaled to stay in range.
#define IS_DOUBLE (sizeof(real) == 8)
#define SMALL MATH(ldexp)(FROM_LONG(1), IS_DOUBLE ? -480 : -48)
#define LARGE MATH(ldexp)(FROM_LONG(1), IS_DOUBLE ? 480 : 44)
#define SCALE MATH(ldexp)(FROM_LONG(1), IS_DOUBLE ? 600 : 88)

real4 squares(real x) {
  bool is_small = is_less(MATH(fabs)(x), SMALL), is_large = is_less(LARGE, MATH(fabs)(x));
  real scaled = is_small ? MUL(x, SCALE) : is_large ? DIV(x, SCALE) : x;
  real square = MUL(scaled, scaled);
  return (real4)(is_small ? square : 0, is_small || is_large ? 0 : square, is_large ? square : 0, 0);
}

real4 add_sums(real4 a, real4 b) { return (real4)(ADD(a.x, b.x), ADD(a.y, b.y), ADD(a.z, b.z), 0); }

real root_of_squares(real4 sums) {
  return MATH(hypot)(MATH(hypot)(DIV(SQRT(sums.x), SCALE), SQRT(sums.y)), MUL(SQRT(sums.z), SCALE));
}

// `index` counts from 1, and is 0 while there is no element.
typedef struct {
  real4 value;
  long index;
} part;

part merge(int kind, part a, part b) {
  if (kind < PEAK) {
    a.value = add_sums(a.value, b.value);
    return a;
  }
  // Any number beats a NaN.
  real ours = a.value.x, theirs = b.value.x;
  bool is_better = kind == SMALLEST ? is_less(theirs, ours) : is_less(ours, theirs);
  bool is_tie = MATH(isequal)(theirs, ours);
  if (MATH(isnan)(ours)) {
    is_tie = MATH(isnan)(theirs);
    is_better = !is_tie;
  }
  return b.index != 0 && (a.index == 0 || is_better || (is_tie && b.index < a.index)) ? b : a;
}

// The result is the first work-item's. `volatile` keeps PoCL 7 from moving a load past a barrier.
part merge_group(int kind, part own, volatile __local real4 *values,
                 volatile __local long *indices) {
  int id = get_local_id(0);
  for (int width = get_local_size(0); width > 1; width /= 2) {
    values[id] = own.value;
    indices[id] = own.index;
    barrier(CLK_LOCAL_MEM_FENCE);
    part other = {values[id ^ (width / 2)], indices[id ^ (width / 2)]};
    own = merge(kind, own, other);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return own;
}

real4 term(int kind, number x, memory y, long y_index) {
  if (kind == NORM)
    return add_sums(squares(widen(x).x), squares(widen(x).y));
  if (kind > CONJUGATE_DOT)
    return (real4)(magnitude(x), 0, 0, 0);
  return (real4)(widen(times(conjugate_if(kind == CONJUGATE_DOT, x), load(y, y_index))), 0, 0);
}

__kernel void reduce_parts(int kind, long n, memory x, long4 x_at, memory y, long4 y_at,
                           __global part *parts) {
  __local real4 values[GROUP];
  __local long indices[GROUP];
  part own = {(real4)0, 0};
  for (long i = get_global_id(0); i < n; i += get_global_size(0)) {
    part next = {term(kind, load(x, place(x_at, i, 0, 0)), y, place(y_at, i, 0, 0)), i + 1};
    own = merge(kind, own, next);
  }
  own = merge_group(kind, own, values, indices);
  if (get_local_id(0) == 0)
    parts[get_group_id(0)] = own;
}

// `index_bytes` is the size of the result if it is an index.
__kernel void reduce_whole(int kind, int count, __global const part *parts, memory result,
                           long4 result_at, int index_bytes) {
  __local real4 values[GROUP];
  __local long indices[GROUP];
  part own = {(real4)0, 0};
  for (int i = get_local_id(0); i < count; i += get_local_size(0))
    own = merge(kind, own, parts[i]);
  own = merge_group(kind, own, values, indices);
  if (get_local_id(0) != 0)
    return;
  if (kind < LARGEST)
    store(result, result_at.s0,
          kind == NORM ? from_real(root_of_squares(own.value)) : narrow(own.value.xy));
  else if (index_bytes == 4)
    AT(int, result, result_at.s0) = own.index;
  else
    AT(long, result, result_at.s0) = own.index;
}
