// The derived forms, in which a work-group of CUTOCL_ITEMS work-items runs a block of any size.
// The host defines that, and CUTOCL_THREADS_X, _Y and _Z. A work-item's share of the threads is laid
// out in rows and columns: a lone one has the block's own rows, so that a CPU can vectorise them,
// and several take the threads in turn, so that a GPU's neighbours stay neighbours. If the host
// defines CUTOCL_LANES, so many neighbours share each warp, and exchange its values among themselves.

#define CUTOCL_THREADS ((uint)CUTOCL_THREADS_X * CUTOCL_THREADS_Y * CUTOCL_THREADS_Z)

#define CUTOCL_WARPS ((CUTOCL_THREADS + 31) / 32)

// How many threads of one warp a work-item has, in adjacent columns.
#define CUTOCL_PARTS (32u / CUTOCL_LANES)

#if CUTOCL_ITEMS == 1
#define CUTOCL_ROWS (CUTOCL_THREADS / CUTOCL_THREADS_X)
#define CUTOCL_COLUMNS CUTOCL_THREADS_X
#define cutocl_item() 0u
#else
#define CUTOCL_ROWS 1u
#ifdef CUTOCL_LANES
#define CUTOCL_COLUMNS (((CUTOCL_THREADS / CUTOCL_PARTS - 1) / CUTOCL_ITEMS + 1) * CUTOCL_PARTS)
#else
#define CUTOCL_COLUMNS ((CUTOCL_THREADS - 1) / CUTOCL_ITEMS + 1)
#endif
#define cutocl_item() ((uint)get_local_id(0))
#endif
#define CUTOCL_SHARE (CUTOCL_ROWS * CUTOCL_COLUMNS)

// Whether a work-item's threads go through a counting loop round by round. A lone one can then be
// vectorised, and a small share has a load in flight for each thread. With narrow sub-groups that
// was slower on llvmpipe.
#if defined(CUTOCL_LANES) && CUTOCL_LANES < 32
#define CUTOCL_HAS_ROUNDS 0
#else
#define CUTOCL_HAS_ROUNDS (CUTOCL_ITEMS == 1 || (CUTOCL_SHARE > 1 && CUTOCL_SHARE <= 4))
#endif

#if defined(CUTOCL_LANES) && defined(cl_intel_required_subgroup_size)
#define CUTOCL_DERIVED_KERNEL \
  __attribute__((reqd_work_group_size(CUTOCL_ITEMS, 1, 1), intel_reqd_sub_group_size(CUTOCL_LANES)))
#else
#define CUTOCL_DERIVED_KERNEL __attribute__((reqd_work_group_size(CUTOCL_ITEMS, 1, 1)))
#endif

// These precede a loop over the columns. Unrolled, it lets a GPU keep a small share in registers.
#define CUTOCL_ONE_BY_ONE _Pragma("unroll 1")
#if CUTOCL_ITEMS == 1
#define CUTOCL_IN_TURN
#if CUTOCL_THREADS_X % 16 == 0
#define CUTOCL_SIDE_BY_SIDE \
  _Pragma("clang loop vectorize(assume_safety) vectorize_width(16) interleave_count(1)")
#else
#define CUTOCL_SIDE_BY_SIDE _Pragma("clang loop vectorize(assume_safety) interleave_count(1)")
#endif
#elif CUTOCL_THREADS_X * CUTOCL_THREADS_Y * CUTOCL_THREADS_Z <= 4 * CUTOCL_ITEMS
#define CUTOCL_IN_TURN _Pragma("unroll")
#define CUTOCL_SIDE_BY_SIDE _Pragma("unroll")
#else
#define CUTOCL_IN_TURN CUTOCL_ONE_BY_ONE
#define CUTOCL_SIDE_BY_SIDE CUTOCL_ONE_BY_ONE
#endif

static uint cutocl_rank_at(uint row, uint column) {
#if CUTOCL_ITEMS == 1
  return row * CUTOCL_COLUMNS + column;
#elif defined(CUTOCL_LANES) && CUTOCL_LANES < 32
  uint warp = column / CUTOCL_PARTS * (CUTOCL_ITEMS / CUTOCL_LANES) + cutocl_item() / CUTOCL_LANES;
  return 32 * warp + column % CUTOCL_PARTS * CUTOCL_LANES + cutocl_item() % CUTOCL_LANES;
#else
  return column * CUTOCL_ITEMS + cutocl_item();
#endif
}

static bool cutocl_has_column(uint column) {
  bool is_full = CUTOCL_SHARE * CUTOCL_ITEMS == CUTOCL_THREADS;  // in place, Oclgrind warns of it
  return column < CUTOCL_COLUMNS && (is_full || cutocl_rank_at(0, column) < CUTOCL_THREADS);
}

// threadIdx.
static uint cutocl_index_at(int axis, uint row, uint column) {
  if (CUTOCL_ITEMS > 1) {
    uint rank = cutocl_rank_at(0, column);
    row = CUTOCL_THREADS_X == CUTOCL_THREADS ? 0 : rank / CUTOCL_THREADS_X;
    column = rank - row * CUTOCL_THREADS_X;
  }
  if (axis == 0)
    return column;
  if (CUTOCL_THREADS_Z == 1)
    return axis == 1 ? row : 0;
  return axis == 1 ? row % CUTOCL_THREADS_Y : row / CUTOCL_THREADS_Y;
}

// blockIdx, of the block with this number in the grid.
static uint cutocl_block_at(int axis, ulong number, uint grid_x, uint grid_y, uint grid_z) {
  if (grid_y == 1 && grid_z == 1)
    return axis == 0 ? number : 0;
  uint line = number >> 32 == 0 ? (uint)number / grid_x : number / grid_x;
  return axis == 0 ? number - (ulong)line * grid_x : axis == 1 ? line % grid_y : line / grid_y;
}

// The lanes that exist in the warp of this thread.
static uint cutocl_lanes_around(uint rank) {
  uint count = CUTOCL_THREADS - (rank & ~31u);
  return CUTOCL_THREADS % 32 != 0 && count < 32 ? (1u << count) - 1 : 0xffffffffu;
}

static void cutocl_meet_items(void) {
#if CUTOCL_ITEMS > 1
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

// With CUTOCL_SPILLED, __local means __global, and a block's shared memory is in its slice.
#define cutocl_spilled(slice, offset) ((__global void *)((slice) + (offset)))

// PoCL makes arguments of a kernel's __local variables, and crashes where the address of one has
// become part of a constant, such as a vector with a copy for each thread.
static __attribute__((always_inline)) __local void *cutocl_opaque(__local void *memory) {
#if CUTOCL_ITEMS == 1
  __local void *volatile unknown = memory;
  memory = unknown;
#endif
  return memory;
}
