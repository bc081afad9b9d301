// grid_group::sync where all blocks run at once. Other devices run such a kernel under the scheduler.

// The lowest bit of `grid` is set in a cooperative launch. Any other fails as it would by a trap;
// the numbers are those of cutocl/fault.h.
static bool cutocl_may_sync_grid(uint grid, volatile __global int *error) {
  if (grid % 2 == 0 && atomic_cmpxchg(error, 0, 719) == 0) {
    error[1] = 1;
    cutocl_stop();
  }
  return grid % 2 != 0;
}

// The first block adds what the others leave of 2^31, so the top bit turns over with the last
// arrival, and the rest is ready for the next time.
static void cutocl_sync_grid(volatile __global uint *grid, volatile __global int *error) {
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (cutocl_thread_rank() == 0) {
    uint others = get_num_groups(0) * get_num_groups(1) * get_num_groups(2) - 1;
    bool is_first = (get_group_id(0) | get_group_id(1) | get_group_id(2)) == 0;
    uint before, now, step = is_first ? 0x80000000u - 2 * others : 2;
#if CUTOCL_NVIDIA_ARCH >= 70
    __asm__ volatile("atom.add.release.gpu.global.u32 %0, [%1], %2;"
                     : "=r"(before) : "l"(grid), "r"(step) : "memory");
#else
    cutocl_threadfence();
    before = atomic_add(grid, step);
#endif
    if (cutocl_may_sync_grid(before, error))
      do {
#if CUTOCL_NVIDIA_ARCH >= 70
        __asm__ volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(now) : "l"(grid) : "memory");
#else
        now = *grid;
        cutocl_threadfence();
#endif
      } while ((now ^ before) >> 31 == 0 && !cutocl_has_any_failed(error));
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}
