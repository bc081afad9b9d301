// Reductions across a warp. warp.cl explains the three forms.

// The operations of a shuffle reduction.
#define CUTOCL_SUM 0
#define CUTOCL_MIN 1
#define CUTOCL_MAX 2

static TYPE cutocl_combine_TYPE(int operation, TYPE a, TYPE b) {
  if (operation == CUTOCL_SUM)
    return a + b;
  return operation == CUTOCL_MIN ? min(a, b) : max(a, b);
}

static float cutocl_combine_float(int operation, float a, float b) {
  if (operation == CUTOCL_SUM)
    return a + b;
  return operation == CUTOCL_MIN ? cutocl_fminf(a, b) : cutocl_fmaxf(a, b);
}

static double cutocl_combine_double(int operation, double a, double b) {
  if (operation == CUTOCL_SUM)
    return a + b;
  return operation == CUTOCL_MIN ? cutocl_fmin(a, b) : cutocl_fmax(a, b);
}

// The steps of a shuffle reduction for all the lanes of a warp, in their order. A step pairs a lane
// with the one at `offset`, above it or else by xor.
static __attribute__((always_inline)) void cutocl_reduce_lanes_TYPE(
    TYPE *now, int operation, bool down, int first_offset, int width) {
  TYPE next[32];
#pragma unroll
  for (int offset = 16; offset > 0; offset /= 2) {
#pragma unroll
    for (int lane = 0; lane < 32; ++lane) {
      int source = down ? lane + offset : lane ^ offset;
      source = source <= (lane | (width - 1)) ? source : lane;
      next[lane] = cutocl_combine_TYPE(operation, now[lane], now[source]);
    }
#pragma unroll
    for (int lane = 0; lane < 32; ++lane)
      now[lane] = offset <= first_offset ? next[lane] : now[lane];
  }
}

// A whole shuffle reduction in one exchange. The first threads of the block take a warp each.
static TYPE cutocl_reduce_in_memory_TYPE(
    TYPE value, int operation, bool down, int first_offset, int width,
    __local ulong *scratch) {
  ((CUTOCL_VOLATILE __local TYPE *)scratch)[cutocl_thread_rank()] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(1) == 0 && get_local_id(2) == 0)
    for (size_t first = 32 * get_local_id(0); first < cutocl_block_size();
         first += 32 * get_local_size(0)) {
      __local TYPE *lanes = (__local TYPE *)scratch + first;
      TYPE now[32];
#pragma unroll
      for (int lane = 0; lane < 32; ++lane)
        now[lane] = first + lane < cutocl_block_size() ? lanes[lane] : 0;
      cutocl_reduce_lanes_TYPE(now, operation, down, first_offset, width);
#pragma unroll
      for (int lane = 0; lane < 32; ++lane)
        lanes[lane] = now[lane];
    }
  barrier(CLK_LOCAL_MEM_FENCE);
  value = ((CUTOCL_VOLATILE __local TYPE *)scratch)[cutocl_thread_rank()];
  barrier(CLK_LOCAL_MEM_FENCE);
  return value;
}

// Where a device has no shuffles, one exchange through memory is cheaper than five.
#if !defined(CUTOCL_NVIDIA) && !defined(CUTOCL_SUB_GROUPS)
#define CUTOCL_REDUCES_IN_MEMORY
#endif

// value = operation(value, shfl_down(value, offset)), for each offset from `first_offset` to 1.
static TYPE cutocl_shfl_reduce_down_TYPE(
    uint mask, TYPE value, int operation, int first_offset, int width,
    __local ulong *scratch) {
#ifdef CUTOCL_REDUCES_IN_MEMORY
  return cutocl_reduce_in_memory_TYPE(value, operation, true, first_offset, width, scratch);
#else
#pragma unroll
  for (int offset = 16; offset > 0; offset /= 2)
    if (offset <= first_offset)
      value = cutocl_combine_TYPE(
          operation, value, cutocl_shfl_down_TYPE(mask, value, offset, width, scratch));
  return value;
#endif
}

// value = operation(value, shfl_xor(value, offset)), for each offset from `first_offset` to 1.
static TYPE cutocl_shfl_reduce_xor_TYPE(
    uint mask, TYPE value, int operation, int first_offset, int width,
    __local ulong *scratch) {
#ifdef CUTOCL_REDUCES_IN_MEMORY
  return cutocl_reduce_in_memory_TYPE(value, operation, false, first_offset, width, scratch);
#else
#pragma unroll
  for (int offset = 16; offset > 0; offset /= 2)
    if (offset <= first_offset)
      value = cutocl_combine_TYPE(
          operation, value, cutocl_shfl_xor_TYPE(mask, value, offset, width, scratch));
  return value;
#endif
}

// A short cut within CUTOCL_REDUCE, where no warp of the sub-group takes part with only some lanes.
#ifdef CUTOCL_SUB_GROUPS
#define CUTOCL_REDUCE_WHOLE_WARPS(type, step)                                               \
  if (cutocl_sub_group_ballot(lanes != 0 && lanes != ~0u) == 0) {                           \
    total = value;                                                                          \
    for (uint offset = 16; offset > 0; offset /= 2) {                                       \
      type other = cutocl_sub_group_shuffle_uint(total, cutocl_lane() ^ offset);            \
      total = step;                                                                         \
    }                                                                                       \
    return total;                                                                           \
  }
#else
#define CUTOCL_REDUCE_WHOLE_WARPS(type, step)
#endif

// The body of a function that folds `value` over the lanes in `mask`: `step` joins `total` and
// `other`. The redux instruction does the same.
#if CUTOCL_NVIDIA_ARCH >= 80
#define CUTOCL_REDUCE(instruction, type, start, step)                                       \
  type total;                                                                               \
  __asm__ volatile("redux.sync." instruction " %0, %1, %2;"                                 \
                   : "=r"(total) : "r"(value), "r"(mask));                                  \
  return total
#else
#define CUTOCL_REDUCE(instruction, type, start, step)                                       \
  type total = start;                                                                       \
  uint lanes = mask & cutocl_activemask();                                                  \
  CUTOCL_REDUCE_WHOLE_WARPS(type, step)                                                     \
  cutocl_offer_uint(value, scratch);                                                        \
  for (uint lane = 0; lane < 32; ++lane) {                                                  \
    type other = cutocl_take_uint(mask, value, lane, scratch);                              \
    total = lanes >> lane & 1 ? step : total;                                               \
  }                                                                                         \
  cutocl_regroup();                                                                         \
  return total
#endif

static TYPE cutocl_reduce_add_TYPE(uint mask, TYPE value, __local ulong *scratch) {
  CUTOCL_REDUCE("add.u32", uint, 0, total + other);
}

static int cutocl_reduce_min_int(uint mask, int value, __local ulong *scratch) {
  CUTOCL_REDUCE("min.s32", int, value, min(total, other));
}

static uint cutocl_reduce_min_uint(uint mask, uint value, __local ulong *scratch) {
  CUTOCL_REDUCE("min.u32", uint, value, min(total, other));
}

static int cutocl_reduce_max_int(uint mask, int value, __local ulong *scratch) {
  CUTOCL_REDUCE("max.s32", int, value, max(total, other));
}

static uint cutocl_reduce_max_uint(uint mask, uint value, __local ulong *scratch) {
  CUTOCL_REDUCE("max.u32", uint, value, max(total, other));
}

static uint cutocl_reduce_and(uint mask, uint value, __local ulong *scratch) {
  CUTOCL_REDUCE("and.b32", uint, value, total & other);
}

static uint cutocl_reduce_or(uint mask, uint value, __local ulong *scratch) {
  CUTOCL_REDUCE("or.b32", uint, 0, total | other);
}

static uint cutocl_reduce_xor(uint mask, uint value, __local ulong *scratch) {
  CUTOCL_REDUCE("xor.b32", uint, 0, total ^ other);
}
