// The sums, minima and maxima of software doubles that threads form together.

static ulong cutocl_soft_atomic_add_SPACE(volatile __SPACE ulong *address, ulong value,
                                          __global uint *locks) {
  ulong old = 0;
  CUTOCL_UPDATE64(address, cutocl_lock_for_SPACE(address, locks), old,
                  cutocl_soft_add(old, value, 'n'));
  return old;
}

// Under this name, a template combines by the next function.
typedef ulong cutocl_soft;

static ulong cutocl_combine_cutocl_soft(int operation, ulong a, ulong b) {
  if (operation == CUTOCL_SUM)
    return cutocl_soft_add(a, b, 'n');
  return operation == CUTOCL_MIN ? cutocl_soft_fmin(a, b) : cutocl_soft_fmax(a, b);
}

#define cutocl_soft_reduce_offers cutocl_reduce_offers_cutocl_soft

#define cutocl_soft_reduce_warps cutocl_reduce_warps_cutocl_soft

// The templates would unroll 160 additions.
static ulong cutocl_soft_shfl_reduce_down(uint mask, ulong value, int operation, int first_offset,
                                          int width, __local ulong *scratch) {
  for (int offset = first_offset; offset > 0; offset /= 2)
    value = cutocl_combine_cutocl_soft(operation, value,
                                       cutocl_shfl_down_ulong(mask, value, offset, width, scratch));
  return value;
}

static ulong cutocl_soft_shfl_reduce_xor(uint mask, ulong value, int operation, int first_offset,
                                         int width, __local ulong *scratch) {
  for (int offset = first_offset; offset > 0; offset /= 2)
    value = cutocl_combine_cutocl_soft(operation, value,
                                       cutocl_shfl_xor_ulong(mask, value, offset, width, scratch));
  return value;
}
