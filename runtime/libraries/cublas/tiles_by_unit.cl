// The product on AMD's and Intel's matrix units. A work-group is one sub-group of LANES, which
// reads its operands straight from memory. Both factors lie along k, padded with zeros to whole
// steps of 32 bytes. It does not build for a compiler or a type that has no such instruction.
//
// An instruction makes UNIT_M rows of D, one in each lane, by UNIT_N columns. Each kind defines
// `Sums`, the ROWS and COLUMNS that a lane gives it, and the COLUMN_OF each of a lane's sums.

#define AS_VECTOR(type, count) type __attribute__((ext_vector_type(count)))
#define BY_TYPE(for_half, for_bfloat, for_char) PASTE(PICK_, IN)(for_half, for_bfloat, for_char)
#define PICK_half(x, y, z) x
#define PICK_bfloat(x, y, z) y
#define PICK_char(x, y, z) z

#ifdef __AMDGCN__
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define UNIT_M 16
#define UNIT_N 16
#define SUMS (256 / LANES)
#ifdef __GFX11__  // both halves of the wave hold whole lines
#define LINE_BYTES 32
#define COLUMN_OF(sum, lane) (2 * (sum) + (lane) / 16)
#else
#define LINE_BYTES (512 / LANES)
#define COLUMN_OF(sum, lane) ((sum) + (lane) / 16 * SUMS)
#endif
typedef AS_VECTOR(total, SUMS) Sums;
typedef BY_TYPE(half, short, int) Part;
#if INTEGRAL && LANES == 64
typedef long Line;
#else
typedef AS_VECTOR(Part, LINE_BYTES / sizeof(Part)) Line;
#endif
#define Rows Line
#define Columns Line
#define ROWS line_of
#define COLUMNS line_of

Line line_of(Factor factor, int first, long k) {
  int lane = get_local_id(0);
  return *(const __global Line *)(factor.first + min(first + lane % 16, factor.lines - 1) * factor.pitch +
                                  k + lane / 16 * LINE_BYTES % 32);
}

Sums add_product(Sums sums, Line columns, Line rows) {
#if defined(__GFX11__) && LANES == 32 && INTEGRAL
  sums = __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(true, columns.lo, true, rows.lo, sums, false);
  return __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(true, columns.hi, true, rows.hi, sums, false);
#elif defined(__GFX11__) && LANES == 32
  return BY_TYPE(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32,
                 __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32, )(columns, rows, sums);
#elif LANES == 32 && INTEGRAL
  sums = __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(true, columns.lo, true, rows.lo, sums, false);
  return __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(true, columns.hi, true, rows.hi, sums, false);
#elif LANES == 32
  return BY_TYPE(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12,
                 __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12, )(columns, rows, sums);
#elif INTEGRAL && (defined(__gfx908__) || defined(__gfx90a__))
  sums = __builtin_amdgcn_mfma_i32_16x16x16i8(as_int2(columns).x, as_int2(rows).x, sums, 0, 0, 0);
  return __builtin_amdgcn_mfma_i32_16x16x16i8(as_int2(columns).y, as_int2(rows).y, sums, 0, 0, 0);
#else
  return BY_TYPE(__builtin_amdgcn_mfma_f32_16x16x16f16, __builtin_amdgcn_mfma_f32_16x16x16bf16_1k,
                 __builtin_amdgcn_mfma_i32_16x16x32_i8)(columns, rows, sums, 0, 0, 0);
#endif
}
#define IN_SUB_GROUP

#else  // cl_intel_subgroup_matrix_multiply_accumulate
#define UNIT_M LANES
#define UNIT_N 8
#define SUMS 8
#define COLUMN_OF(sum, lane) (sum)
typedef AS_VECTOR(total, 8) Sums;
#if LANES == 8
typedef int Part;
#else
typedef short Part;
#endif
typedef int8 Rows;
typedef AS_VECTOR(Part, 8) Columns;
#define ROWS rows_of
#define COLUMNS columns_of

Rows rows_of(Factor factor, int first, long k) {
  const int line = min(first + (int)get_local_id(0), factor.lines - 1);
  return vload8(0, (const __global int *)(factor.first + line * factor.pitch + k));
}

Columns columns_of(Factor factor, int first, long k) {
  Columns parts;
#pragma unroll
  for (int i = 0; i < 8; ++i)
    parts[i] = ((const __global Part *)(factor.first + min(first + i, factor.lines - 1) * factor.pitch +
                                        k))[get_local_id(0)];
  return parts;
}

#define add_product(sums, columns, rows)                                                           \
  BY_TYPE(intel_sub_group_f16_f16_matrix_mad_k16, intel_sub_group_bf16_bf16_matrix_mad_k16,        \
          intel_sub_group_i8_i8_matrix_mad_k32)(columns, rows, sums)
#define IN_SUB_GROUP __attribute__((intel_reqd_sub_group_size(LANES)))
#endif

#define BLOCKS_M (TILE_M / UNIT_M)
#define BLOCKS_N (TILE_N / UNIT_N)

__kernel IN_SUB_GROUP __attribute__((reqd_work_group_size(LANES, 1, 1))) void product(TERMS) {
  FIND_FACTORS;
  const int lane = get_local_id(0);
  Sums sums[BLOCKS_M][BLOCKS_N];
  FOR(i, BLOCKS_M) FOR(j, BLOCKS_N) sums[i][j] = 0;
#pragma unroll 1
  for (long k = 0; k < (long)size.z * IN_BYTES; k += 32) {
    Rows rows[BLOCKS_M];
    FOR(i, BLOCKS_M) rows[i] = ROWS(left, i * UNIT_M, k);
    FOR(j, BLOCKS_N) {
      Columns columns = COLUMNS(right, j * UNIT_N, k);
      FOR(i, BLOCKS_M) sums[i][j] = add_product(sums[i][j], columns, rows[i]);
    }
  }
  FOR(i, BLOCKS_M) FOR(j, BLOCKS_N) FOR(each, SUMS)
  FINISH_ONE(corner.x + i * UNIT_M + lane % UNIT_M, corner.y + j * UNIT_N + COLUMN_OF(each, lane),
             sums[i][j][each]);
}
