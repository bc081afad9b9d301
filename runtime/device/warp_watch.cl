// What `cutocl check` adds around each barrier. counts[0] is the most that a thread has passed.

static void cutocl_count_barrier(__local uint *counts) {
  atomic_max(counts, ++counts[1 + cutocl_thread_rank()]);
}

// A macro, so that the stray read is reported at the barrier's line. The thread then catches up.
#define cutocl_compare_barriers(counts, stray)                                   \
  do {                                                                           \
    if (counts[1 + cutocl_thread_rank()] != counts[0]) {                         \
      (void)((volatile __local uchar *)counts)[stray];                           \
      counts[1 + cutocl_thread_rank()] = counts[0];                              \
    }                                                                            \
  } while (0)
