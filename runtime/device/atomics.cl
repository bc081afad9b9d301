// The atomic operations that OpenCL 1.2 lacks. Under contention a compare-and-swap loop
// is a hundred times slower than NVIDIA's own instruction.

#define cutocl_asm_space_global ".global"

#ifdef CUTOCL_SPILLED
#define cutocl_asm_space_local ".global"
#else
#define cutocl_asm_space_local ".shared"
#endif

static float cutocl_atomic_add_float_SPACE(volatile __SPACE float *address, float value) {
  float old;
#ifdef CUTOCL_NVIDIA
  __asm__ volatile("atom" cutocl_asm_space_SPACE ".add.f32 %0, [%1], %2;"
                   : "=f"(old)
                   : "l"(address), "f"(value)
                   : "memory");
#else
  do
    old = *address;
  while (atomic_cmpxchg((volatile __SPACE uint *)address, as_uint(old), as_uint(old + value)) !=
         as_uint(old));
#endif
  return old;
}

static double cutocl_atomic_add_double_SPACE(volatile __SPACE double *address, double value) {
  double old;
#ifdef CUTOCL_NVIDIA
  __asm__ volatile("atom" cutocl_asm_space_SPACE ".add.f64 %0, [%1], %2;"
                   : "=d"(old)
                   : "l"(address), "d"(value)
                   : "memory");
#else
  do
    old = *address;
  while (atom_cmpxchg((volatile __SPACE ulong *)address, as_ulong(old), as_ulong(old + value)) !=
         as_ulong(old));
#endif
  return old;
}

// Counts up, and from `limit` back to 0.
static uint cutocl_atomic_inc_SPACE(volatile __SPACE uint *address, uint limit) {
  uint old;
#ifdef CUTOCL_NVIDIA
  __asm__ volatile("atom" cutocl_asm_space_SPACE ".inc.u32 %0, [%1], %2;"
                   : "=r"(old)
                   : "l"(address), "r"(limit)
                   : "memory");
#else
  do
    old = *address;
  while (atomic_cmpxchg(address, old, old >= limit ? 0 : old + 1) != old);
#endif
  return old;
}

// Counts down, and from 0 back to `limit`.
static uint cutocl_atomic_dec_SPACE(volatile __SPACE uint *address, uint limit) {
  uint old;
#ifdef CUTOCL_NVIDIA
  __asm__ volatile("atom" cutocl_asm_space_SPACE ".dec.u32 %0, [%1], %2;"
                   : "=r"(old)
                   : "l"(address), "r"(limit)
                   : "memory");
#else
  do
    old = *address;
  while (atomic_cmpxchg(address, old, old == 0 || old > limit ? limit : old - 1) != old);
#endif
  return old;
}

// Swaps the whole word that holds the two bytes.
static ushort cutocl_atomic_cmpxchg_ushort_SPACE(volatile __SPACE ushort *address, ushort expected,
                                                 ushort value) {
  uint lane = (size_t)address / 2 % 2;
  volatile __SPACE uint *word = (volatile __SPACE uint *)(address - lane);
  uint change = (uint)(expected ^ value) << 16 * lane;
  for (;;) {
    uint old = *word;
    ushort found = old >> 16 * lane;
    if (found != expected || atomic_cmpxchg(word, old, old ^ change) == old)
      return found;
  }
}

// Stands for any atomic operation on a thread's own memory, which CUDA compiles to a trap.
static TYPE cutocl_private_atomic_TYPE(void) {
#ifdef CUTOCL_NVIDIA
  __asm__ volatile("trap;");
#else
  printf("cutocl: an atomic operation reached a thread's own memory, which CUDA forbids\n");
#endif
  return 0;
}
