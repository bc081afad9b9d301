// What keeps PoCL's compiler for CPUs from changing a kernel's meaning. Only PoCL's form calls these
// functions, and the macros do nothing in other compilers.

// PoCL gives a static function that is not inlined other memory than its kernel's __local array.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CUTOCL_NO_STATIC
#define static
#endif

// Where nothing but a branch follows a barrier that may be skipped, PoCL can send all threads one
// way. A second barrier prevents that, and leaves no code.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CUTOCL_PAIRED_BARRIERS
#define barrier(flags) (barrier(flags), barrier(flags))
#endif

// PoCL would put a lone barrier here, ahead of the next branch.
static void cutocl_open_branch(void) {
#ifdef CUTOCL_PAIRED_BARRIERS
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

// PoCL keeps one copy of a value that it takes to be the same in all threads, and overlooks some
// that differ by the path taken. It stops looking for such values at a branch with two arms.
static void cutocl_keep_threads_apart(void) {
#if !defined(__SPIR__) && !defined(__SPIRV__)
  int unknown = 0;
  __asm__("" : "+r"(unknown));
  if (unknown)
    __asm__ volatile(" ");
  else
    __asm__ volatile("");
#endif
}

// PoCL 7 adds barriers to the loops of any kernel, and so needs the same where there are none. This
// barrier lets it vectorise what follows.
static void cutocl_keep_loops_apart(void) {
#ifdef _CLANG_OPENCL_H
  cutocl_keep_threads_apart();
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

// PoCL 7 repeats a load rather than keep its value, even after the memory has changed. A barrier
// loop with two exits makes it compile the kernel another way. A host that has set
// POCL_PREGION_VALUE_REMAT=0 in its environment may define CUTOCL_LOADS_ARE_KEPT instead.
static void cutocl_keep_loaded_values(void) {
#if defined(_CLANG_OPENCL_H) && !defined(CUTOCL_LOADS_ARE_KEPT)
  volatile int never = 0;
  while (never) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (never)
      break;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
#endif
}

// On the warps' scratch memory: PoCL 7 moves other loads from local memory past barriers.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CUTOCL_VOLATILE volatile
#else
#define CUTOCL_VOLATILE
#endif
