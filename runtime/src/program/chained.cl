// Follows a module's source, and runs several launches of its kernels, each of one block, in one
// work-group. The host defines CUTOCL_CHAIN_BLOCK, and CUTOCL_CALLS with a case for each kernel.
// program/chain_table.h describes the table.

#define CUTOCL_TABLE_WORDS (896 / 8)
typedef struct {
  ulong words[CUTOCL_TABLE_WORDS];
} cutocl_chain_table;

#define CUTOCL_WORD(at) (cutocl_words[(cutocl_row + (at)) / 8] >> (at) % 8 * 8)
#define CUTOCL_VALUE(type, at) ((union { ulong word; type value; }){CUTOCL_WORD(at)}).value
#define CUTOCL_POINTER(at) \
  (__global void *)(cutocl_slots[CUTOCL_WORD(at) & 15] + (CUTOCL_WORD(at) >> 4))
#define CUTOCL_FOUR(a, b, c, d) __global char *a, __global char *b, __global char *c, __global char *d

__kernel __attribute__((reqd_work_group_size(CUTOCL_CHAIN_BLOCK))) void cutocl_chain(
    const cutocl_chain_table cutocl_table, CUTOCL_FOUR(cutocl_0, cutocl_1, cutocl_2, cutocl_3),
    CUTOCL_FOUR(cutocl_4, cutocl_5, cutocl_6, cutocl_7), uint cutocl_links) {
  // A compiler gives each thread a copy of an argument that is indexed by a variable.
  __local ulong cutocl_words[CUTOCL_TABLE_WORDS];
  if ((get_local_id(0) | get_local_id(1) | get_local_id(2)) == 0) {
#pragma unroll
    for (uint cutocl_word = 0; cutocl_word < CUTOCL_TABLE_WORDS; ++cutocl_word)
      cutocl_words[cutocl_word] = cutocl_table.words[cutocl_word];
  }
  __global char *cutocl_slots[] = {cutocl_0, cutocl_1, cutocl_2, cutocl_3, cutocl_4,
                                   cutocl_5, cutocl_6, cutocl_7, 0};
  for (uint cutocl_link = 0; cutocl_link < cutocl_links; ++cutocl_link) {
    barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
    const uint cutocl_row = cutocl_words[cutocl_link / 2] >> cutocl_link % 2 * 32 & 4095;
    switch (CUTOCL_VALUE(ushort, 8)) { CUTOCL_CALLS }
  }
}
