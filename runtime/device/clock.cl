// Time, for which OpenCL C has no function.

// Processor cycles where they can be read. Elsewhere each read advances a counter, so that a loop
// that waits for time to pass still ends.
static long cutocl_clock(volatile __global uint *reads) {
#ifdef CUTOCL_NVIDIA
  long cycles;
  __asm__ volatile("mov.u64 %0, %%clock64;" : "=l"(cycles) : : "memory");
  return cycles;
#elif defined(__clang__) && (defined(__x86_64__) || defined(__AMDGCN__))
  return __builtin_readcyclecounter();
#else
  return (long)atomic_inc(reads) * 1024;
#endif
}

// CUDA allows any delay from none to twice the time asked for.
static void cutocl_nanosleep(uint nanoseconds) {
#ifdef CUTOCL_NVIDIA
  __asm__ volatile("nanosleep.u32 %0;" : : "r"(nanoseconds));
#endif
}
