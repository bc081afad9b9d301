// Time, for which OpenCL C has no function.

// The cycles in so many ticks of a timer. The host defines CUTOCL_CLOCK_KHZ as the rate that it
// reports to the program.
static long cutocl_cycles_in(ulong ticks, ulong tick_nanoseconds) {
#ifdef CUTOCL_CLOCK_KHZ
  ulong in_1024 = 1024 * tick_nanoseconds * CUTOCL_CLOCK_KHZ / 1000000;
  return ticks / 1024 * in_1024 + ticks % 1024 * in_1024 / 1024;
#else
  return ticks * tick_nanoseconds;
#endif
}

// Processor cycles where they can be read, or else a timer. RDNA 3 counts cycles in 20 bits, so
// message 0x83 asks for its timer of 100 MHz. With neither, each read advances a counter, so that a
// loop that waits for time to pass still ends.
static long cutocl_clock(volatile __global uint *reads) {
#ifdef CUTOCL_MESA
  cutocl_threadfence_block();  // or it deletes a loop that only reads the clock
#endif
#ifdef CUTOCL_NVIDIA
  long cycles;
  __asm__ volatile("mov.u64 %0, %%clock64;" : "=l"(cycles) : : "memory");
  return cycles;
#elif defined(__AMDGCN__) && defined(__GFX11__)
  return cutocl_cycles_in(__builtin_amdgcn_s_sendmsg_rtnl(0x83), 10);
#elif defined(__clang__) && (defined(__x86_64__) || defined(__AMDGCN__))
  return __builtin_readcyclecounter();
#elif defined(__opencl_c_kernel_clock_scope_device) && defined(CUTOCL_TICK_NS)
  return cutocl_cycles_in(clock_read_device(), CUTOCL_TICK_NS);
#elif defined(__opencl_c_kernel_clock_scope_device)
  return clock_read_device();
#elif defined(CUTOCL_INTEL_GPU)
  __attribute__((overloadable)) ulong intel_get_cycle_counter(void);
  return intel_get_cycle_counter();
#else
  return (long)atomic_inc(reads) * 1024;
#endif
}

// Nanoseconds, as near as the clock's rate is known.
static long cutocl_timer(volatile __global uint *reads) {
#ifdef CUTOCL_NVIDIA
  long nanoseconds;
  __asm__ volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds) : : "memory");
  return nanoseconds;
#elif defined(CUTOCL_CLOCK_KHZ)
  ulong cycles = cutocl_clock(reads);
  return cycles / CUTOCL_CLOCK_KHZ * 1000000 + cycles % CUTOCL_CLOCK_KHZ * 1000000 / CUTOCL_CLOCK_KHZ;
#else
  return cutocl_clock(reads);
#endif
}

// CUDA allows any delay from none to twice the time asked for.
static void cutocl_nanosleep(uint nanoseconds) {
#ifdef CUTOCL_NVIDIA
  __asm__ volatile("nanosleep.u32 %0;" : : "r"(nanoseconds));
#endif
}
