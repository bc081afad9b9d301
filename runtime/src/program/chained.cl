// Follows a module's source, and runs several launches of its kernels, all of one shape, as one.
// The host defines CUTOCL_ROW, the words that each launch has in the table, and CUTOCL_CALLS, with a
// case for each kernel. A row is the case, and then a word for each argument.

#define CUTOCL_VALUE(type, i) ((union { ulong word; type value; }){cutocl_row[i]}).value
// The low four bits choose the buffer, and the rest are the offset.
#define CUTOCL_POINTER(i) (__global void *)(cutocl_buffers[cutocl_row[i] & 15] + (cutocl_row[i] >> 4))
#define CUTOCL_FOUR(a, b, c, d) __global char *a, __global char *b, __global char *c, __global char *d

// All blocks are resident. `arrivals` counts them, over all launches so far.
static void cutocl_meet_blocks(__global uint *arrivals, uint wanted) {
  barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
#if CUTOCL_BLOCKS > 1
  if ((get_local_id(0) | get_local_id(1) | get_local_id(2)) == 0) {
    uint seen;
    __asm__ volatile("red.release.gpu.global.add.u32 [%0], 1;" : : "l"(arrivals) : "memory");
    do
      __asm__ volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(seen) : "l"(arrivals) : "memory");
    while ((int)(seen - wanted) < 0);
  }
  barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
#endif
}

__kernel __attribute__((reqd_work_group_size(CUTOCL_CHAIN_BLOCK))) void cutocl_chain(
    __global const ulong *cutocl_table, uint cutocl_count, __global uint *cutocl_arrivals,
    uint cutocl_arrived, CUTOCL_FOUR(cutocl_0, cutocl_1, cutocl_2, cutocl_3),
    CUTOCL_FOUR(cutocl_4, cutocl_5, cutocl_6, cutocl_7), CUTOCL_FOUR(cutocl_8, cutocl_9, cutocl_10, cutocl_11)) {
  __global char *cutocl_buffers[] = {cutocl_0, cutocl_1, cutocl_2, cutocl_3, cutocl_4,  cutocl_5,
                                     cutocl_6, cutocl_7, cutocl_8, cutocl_9, cutocl_10, cutocl_11};
  for (uint cutocl_step = 0; cutocl_step < cutocl_count; ++cutocl_step) {
    ulong cutocl_row[CUTOCL_ROW];
#pragma unroll
    for (uint cutocl_word = 0; cutocl_word < CUTOCL_ROW; ++cutocl_word)
      cutocl_row[cutocl_word] = cutocl_table[cutocl_step * CUTOCL_ROW + cutocl_word];
    if (cutocl_step > 0)
      cutocl_meet_blocks(cutocl_arrivals, cutocl_arrived += CUTOCL_BLOCKS);
    switch (cutocl_row[0]) { CUTOCL_CALLS }
  }
}
