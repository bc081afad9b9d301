// The product by groups of four warps, which only compute capability 9.0 has. Its instruction reads
// the slices itself, and makes 64 columns of 128 rows. STEPS is 4, and a warp has 16 whole columns.

// The driver compiles OpenCL C for an architecture that lacks these instructions. So they are
// comments, until the host has changed that in the PTX.
#define HIDDEN "//sm_90a "

#if INTEGRAL
#define LAYOUTS ""
#else
#define LAYOUTS ", 1, 1, " PASTE(ACROSS_, B_ALONG_K) ", " PASTE(ACROSS_, A_ALONG_K)
#endif
#define ACROSS_0 "1"
#define ACROSS_1 "0"
#define TYPES_half "k16.f32.f16.f16"
#define TYPES_bfloat "k16.f32.bf16.bf16"
#define TYPES_char "k32.s32.s8.s8"

// Says where a factor's lines start, and that they are laid out as chunk_offset has it: 1024 bytes
// for each eight runs, and a slice of 64 lines before the next.
INLINE ulong descriptor(uint slice, uint first_line, int step, bool is_along_k) {
  uint start = slice + SLICE_BYTES(first_line) + step * (is_along_k ? 32 : 16 * 128);
  return upsample(1u << 30 | 1024 / 16, SLICE_BYTES(64) / 16 << 16 | start / 16);
}

#define FOUR(s) SUM((s)[0]), SUM((s)[1]), SUM((s)[2]), SUM((s)[3])
#define SIXTEEN(s) FOUR((s)[0]), FOUR((s)[1]), FOUR((s)[2]), FOUR((s)[3])
#define ALL(s) SIXTEEN(s), SIXTEEN(s + 4), SIXTEEN(s + 8), SIXTEEN(s + 12)
#define TEN(tens) "%" #tens "0,%" #tens "1,%" #tens "2,%" #tens "3,%" #tens "4,%" #tens "5,%" #tens \
                  "6,%" #tens "7,%" #tens "8,%" #tens "9,"

INLINE void add_product(total (*sums)[4], ulong columns, ulong rows) {
  __asm__ volatile(HIDDEN "wgmma.mma_async.sync.aligned.m64n128" PASTE(TYPES_, IN) " {" TEN() TEN(1) TEN(2)
                   TEN(3) TEN(4) TEN(5) "%60,%61,%62,%63}, %64, %65, 1" LAYOUTS ";"
                   : ALL(sums) : "l"(columns), "l"(rows));
}

__kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void product(TERMS) {
  BEGIN_TILE;
  uint stage = ring, free_stage = ring;
#pragma unroll 1
  for (int slice = 0; slice < STAGES - 2; ++slice, free_stage += STAGE_BYTES) {
    FETCH(free_stage);
  }
#pragma unroll 1
  for (int k = 0; k < size.z; k += SLICE_K) {
    // All warps are now done with the slice before the last.
    AWAIT_ALL_BUT((STAGES - 3), " fence.proxy.async.shared::cta;");
    __asm__ volatile(HIDDEN "wgmma.fence.sync.aligned;");
    FOR(step, STEPS) FOR(part, TILE_M / 128)
    add_product(sums[0] + 16 * part,
                descriptor(stage + SLICE_BYTES(TILE_M), warp / 4 * 64, step, B_ALONG_K),
                descriptor(stage, 128 * part, step, A_ALONG_K));
    __asm__ volatile(HIDDEN "wgmma.commit_group.sync.aligned;");
    FETCH(free_stage);
    stage = NEXT_STAGE(stage);
    free_stage = NEXT_STAGE(free_stage);
    __asm__ volatile(HIDDEN "wgmma.wait_group.sync.aligned 1;");
  }
  __asm__ volatile(HIDDEN "wgmma.wait_group.sync.aligned 0;");
  // Nothing may read a sum before that.
  FOR(part, TILE_M / 128) __asm__ volatile("" : ALL(sums[0] + 16 * part));
  FINISH_TILE
}
