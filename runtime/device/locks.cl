// 64-bit atomics for devices that have only those of 32 bits. All kernels of a device share one
// table of locks, in which an address chooses its own.

// Each block has the same local addresses.
#define cutocl_lock_salt_local (61 * (get_group_id(0) + 67 * get_group_id(1)))

#define cutocl_lock_salt_global 0

// The runtime makes a table of this size.
#define cutocl_lock_for_SPACE(address, locks)                                                      \
  (locks + ((size_t)address / 8 + cutocl_lock_salt_SPACE) % 4096)

// Reads *address into `old` and stores `updated` there, as one step. Threads that run in lock-step
// would hang if the owner waited for the others to leave the loop before it freed the lock. So every
// thread takes the freeing step in each round, where it is idle for all but the owner, and leaves by
// that step's result, which no compiler can foresee.
#ifdef cl_khr_int64_base_atomics
#define CUTOCL_UPDATE64(address, lock, old, updated)                                               \
  do                                                                                               \
    old = *address;                                                                                \
  while (atom_cmpxchg(address, old, updated) != old)
#else
#define CUTOCL_UPDATE64(address, lock, old, updated)                                               \
  uint was_taken;                                                                                  \
  do {                                                                                             \
    was_taken = atomic_or(lock, 1);                                                                \
    if (!was_taken) {                                                                              \
      cutocl_threadfence();                                                                        \
      old = *address;                                                                              \
      *address = updated;                                                                          \
      cutocl_threadfence();                                                                        \
    }                                                                                              \
  } while (atomic_and(lock, was_taken) <= was_taken)
#endif

// '<' and '>' are the minimum and maximum, and '?' is compare-and-swap.
static TYPE cutocl_combine64_TYPE(TYPE old, TYPE expected, TYPE value, char operation) {
  switch (operation) {
  case '+': return (ulong)old + value;
  case '&': return old & value;
  case '|': return old | value;
  case '^': return old ^ value;
  case '<': return min(old, value);
  case '>': return max(old, value);
  case '?': return old == expected ? value : old;
  default: return value;
  }
}

static TYPE cutocl_locked_update_TYPE_SPACE(volatile __SPACE TYPE *address, TYPE expected,
                                            TYPE value, char operation, __global uint *locks) {
#ifdef cl_khr_int64_base_atomics
  if (operation == '+')
    return atom_add(address, value);
#endif
  TYPE old = 0;
  CUTOCL_UPDATE64(address, cutocl_lock_for_SPACE(address, locks), old,
                  cutocl_combine64_TYPE(old, expected, value, operation));
  return old;
}

static double cutocl_locked_add_double_SPACE(volatile __SPACE double *address, double value,
                                             __global uint *locks) {
  volatile __SPACE ulong *bits = (volatile __SPACE ulong *)address;
  ulong old = 0;
  CUTOCL_UPDATE64(bits, cutocl_lock_for_SPACE(bits, locks), old, as_ulong(as_double(old) + value));
  return as_double(old);
}
