// Follows a module's source, and runs several launches of its kernels, each of one block, in one
// work-group. The host defines CUTOCL_CHAIN_BLOCK, and CUTOCL_CALLS with a case for each kernel.
// program/chain_table.h describes the table.

typedef union {
  uint entries[32];
  ulong words[896 / 8];
} cutocl_chain_table;

#define CUTOCL_WORD(at) cutocl_table.words[(cutocl_row + (at)) / 8]
#define CUTOCL_VALUE(type, at) \
  ((union { ulong word; type value; }){CUTOCL_WORD(at) >> (at) % 8 * 8}).value
#define CUTOCL_POINTER(at) \
  (__global void *)(cutocl_slots[CUTOCL_WORD(at) & 15] + (CUTOCL_WORD(at) >> 4))
#define CUTOCL_FOUR(a, b, c, d) __global char *a, __global char *b, __global char *c, __global char *d

__kernel __attribute__((reqd_work_group_size(CUTOCL_CHAIN_BLOCK))) void cutocl_chain(
    const cutocl_chain_table cutocl_table, CUTOCL_FOUR(cutocl_0, cutocl_1, cutocl_2, cutocl_3),
    CUTOCL_FOUR(cutocl_4, cutocl_5, cutocl_6, cutocl_7), uint cutocl_links) {
  __global char *cutocl_slots[] = {cutocl_0, cutocl_1, cutocl_2, cutocl_3, cutocl_4,
                                   cutocl_5, cutocl_6, cutocl_7, 0};
  for (uint cutocl_link = 0; cutocl_link < cutocl_links; ++cutocl_link) {
    const uint cutocl_row = cutocl_table.entries[cutocl_link] & 4095;
    switch (CUTOCL_VALUE(ushort, 8)) { CUTOCL_CALLS }
    barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
  }
}
