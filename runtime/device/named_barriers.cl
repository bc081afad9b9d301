// PTX's barriers by number. Other devices run a kernel that counts its threads under the scheduler.

// A count of 0 stands for the whole block.
static void cutocl_named_barrier(uint number, uint count) {
#ifdef CUTOCL_NVIDIA
  if (count == 0)
    __asm__ volatile("barrier.sync %0;" : : "r"(number) : "memory");
  else
    __asm__ volatile("barrier.sync %0, %1;" : : "r"(number), "r"(count) : "memory");
#else
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

static void cutocl_named_arrive(uint number, uint count) {
  __asm__ volatile("barrier.arrive %0, %1;" : : "r"(number), "r"(count) : "memory");
}

static int cutocl_named_count(int predicate, uint number, uint count) {
  int total;
  __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; barrier.red.popc.u32 %0, %2, %3, p; }"
                   : "=r"(total) : "r"(predicate), "r"(number), "r"(count) : "memory");
  return total;
}
