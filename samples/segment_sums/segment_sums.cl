// Sums segments of uneven length, one warp for each, and then finds the largest sum of each block.
// expected from: the same sums in Python

// Declarations for the support code, which is at the end.
#ifdef CUTOCL_OFFSETS
#define CUTOCL_OFFSET(p) , long cutocl_offset_##p
#ifndef CUTOCL_ADVANCE
#define CUTOCL_ADVANCE(p) p = (__global void *)((__global char *)p + cutocl_offset_##p)
#endif
#else
#define CUTOCL_OFFSET(p)
#define CUTOCL_ADVANCE(p)
#endif
#if defined(CUTOCL_SUB_GROUPS) && defined(cl_intel_required_subgroup_size)
#define CUTOCL_WARP_KERNEL __attribute__((intel_reqd_sub_group_size(32)))
#else
#define CUTOCL_WARP_KERNEL
#endif
#define CUTOCL_SUM 0
#define CUTOCL_MIN 1
#define CUTOCL_MAX 2
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CUTOCL_PAIRED_BARRIERS
#define barrier(flags) (barrier(flags), barrier(flags))
#endif
#ifdef POCL_DEVICE_ADDRESS_BITS
static void cutocl_keep_loaded_values(void);
static void cutocl_keep_threads_apart(void);
#endif
static int cutocl_reduce_add_int(uint mask, int value, __local ulong *scratch);
static int cutocl_shfl_reduce_xor_int(
    uint mask, int value, int operation, int first_offset, int width,
    __local ulong *scratch);
#ifndef CUTOCL_NVIDIA
static uint cutocl_ballot(uint mask, int predicate, __local ulong *scratch);
#endif

#define warps 4

#ifdef CUTOCL_NVIDIA
static int warp_max(int value, __local ulong *warp_scratch) {
  value = cutocl_shfl_reduce_xor_int(0xffffffffu, value, CUTOCL_MAX, 16, 32, warp_scratch);
  return value;
}
#endif

#ifndef CUTOCL_NVIDIA
// As warp_max, for the active threads; the others come along.
static int warp_max_if(int value, bool active, __local ulong *warp_scratch) {
  int received =
      cutocl_shfl_reduce_xor_int(0xffffffffu, active ? value : 0, CUTOCL_MAX, 16, 32, warp_scratch);
  if (active)
    value = received;
  return value;
}
#endif

CUTOCL_WARP_KERNEL
__kernel void segment_sums(__global const int *starts, __global const int *values, int segments,
                           __global int *sums, __global int *largest, uchar wants_largest,
                           __local ulong *warp_scratch
                           CUTOCL_OFFSET(starts) CUTOCL_OFFSET(values) CUTOCL_OFFSET(sums)
                           CUTOCL_OFFSET(largest)) {
  CUTOCL_ADVANCE(starts);
  CUTOCL_ADVANCE(values);
  CUTOCL_ADVANCE(sums);
  CUTOCL_ADVANCE(largest);
  __local int block_sums[warps] __attribute__((aligned(16)));
  const uint tx = get_local_id(0);
#ifdef POCL_DEVICE_ADDRESS_BITS
  cutocl_keep_loaded_values();
  cutocl_keep_threads_apart();
#endif
  const int lane = tx % 32;
  const int warp = tx / 32;
  const int segment = (uint)get_group_id(0) * warps + warp;
  int sum = 0;
  // The last block has warps to spare.
#ifdef CUTOCL_NVIDIA
  if (segment < segments) {
    for (int i = starts[segment] + lane; i < starts[segment + 1]; i += 32)
      sum += values[i];
    sum = cutocl_reduce_add_int(0xffffffffu, sum, warp_scratch);
    if (lane == 0)
      sums[segment] = sum;
  }
  if (wants_largest) {
    if (lane == 0)
      block_sums[warp] = sum;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (warp == 0) {
      const int most = warp_max(lane < warps ? block_sums[lane] : 0, warp_scratch);
      if (lane == 0)
        largest[get_group_id(0)] = most;
    }
  }
#else
  // All threads must reach each barrier; flags say which of them take part.
  bool taken = segment < segments;
  if (taken) {
    for (int i = starts[segment] + lane; i < starts[segment + 1]; i += 32)
      sum += values[i];
  }
  uint active_lanes = cutocl_ballot(0xffffffffu, (int)taken, warp_scratch);
  int received = cutocl_reduce_add_int(active_lanes, sum, warp_scratch);
  if (taken) {
    sum = received;
    if (lane == 0)
      sums[segment] = sum;
  }
#ifdef POCL_DEVICE_ADDRESS_BITS
  bool taken_2 = wants_largest;
  if (taken_2 && lane == 0)
    block_sums[warp] = sum;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  bool taken_3 = taken_2 && warp == 0;
  const int most =
      warp_max_if(taken_3 ? (lane < warps ? block_sums[lane] : 0) : 0, taken_3, warp_scratch);
  if (taken_3 && lane == 0)
    largest[get_group_id(0)] = most;
#else
  if (wants_largest) {
    if (lane == 0)
      block_sums[warp] = sum;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    bool taken_2 = warp == 0;
    const int most =
        warp_max_if(taken_2 ? (lane < warps ? block_sums[lane] : 0) : 0, taken_2, warp_scratch);
    if (taken_2 && lane == 0)
      largest[get_group_id(0)] = most;
  }
#endif
#endif
}

// The rest supports the code above.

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

// On the warps' scratch memory: PoCL 7 moves other loads from local memory past barriers.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CUTOCL_VOLATILE volatile
#else
#define CUTOCL_VOLATILE
#endif

// One shfl.sync for each word of `value`, which it replaces. The device takes a step for each mask
// that lanes differ in, and a warp that is here as a whole needs none of them.
#define CUTOCL_PTX_SHUFFLE(mode, type, mask, value, source, bounds)                        \
  union { type whole; uint words[2]; } parts = {value};                                    \
  const bool is_whole = mask == 0xffffffffu || cutocl_present_lanes() == 0xffffffffu;      \
  for (uint i = 0; i < sizeof(type) / 4; ++i)                                              \
    if (is_whole)                                                                          \
      __asm__ volatile("shfl.sync." mode ".b32 %0, %1, %2, %3, -1;"                        \
                       : "=r"(parts.words[i])                                              \
                       : "r"(parts.words[i]), "r"(source), "r"(bounds));                   \
    else                                                                                   \
      __asm__ volatile("shfl.sync." mode ".b32 %0, %1, %2, %3, %4;"                        \
                       : "=r"(parts.words[i])                                              \
                       : "r"(parts.words[i]), "r"(source), "r"(bounds), "r"(mask));        \
  value = parts.whole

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

// Where a device has no shuffles, one exchange through memory is cheaper than five.
#if !defined(CUTOCL_NVIDIA) && !defined(CUTOCL_SUB_GROUPS)
#define CUTOCL_REDUCES_IN_MEMORY
#endif

#ifdef POCL_DEVICE_ADDRESS_BITS
// PoCL 7 repeats a load rather than keep its value, even after the memory has changed. A barrier
// loop with two exits makes it compile the kernel another way. A host that has set
// POCL_PREGION_VALUE_REMAT=0 in its environment may define CUTOCL_LOADS_ARE_KEPT instead.
static void cutocl_keep_loaded_values(void) {
#if defined(_CLANG_OPENCL_H) && !defined(CUTOCL_LOADS_ARE_KEPT)
  volatile int never = 0;
  while (never) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (never)
      break;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
#endif
}

// PoCL keeps one copy of a value that it takes to be the same in all threads, and overlooks some
// that differ by the path taken. It stops looking for such values at a branch with two arms.
static void cutocl_keep_threads_apart(void) {
#if !defined(__SPIR__) && !defined(__SPIRV__)
  int unknown = 0;
  __asm__("" : "+r"(unknown));
  if (unknown)
    __asm__ volatile(" ");
  else
    __asm__ volatile("");
#endif
}
#endif

#if (!(CUTOCL_NVIDIA_ARCH >= 80) && defined(CUTOCL_NVIDIA)) || (!defined(CUTOCL_REDUCES_IN_MEMORY) && defined(CUTOCL_NVIDIA))
// A mask that covers the lanes that are here.
static uint cutocl_present_lanes(void) {
  uint lanes;
  __asm__ volatile("activemask.b32 %0;" : "=r"(lanes));
  return lanes;
}
#endif

#if !defined(CUTOCL_NVIDIA) || defined(CUTOCL_REDUCES_IN_MEMORY)
static uint cutocl_block_size(void) {
  return get_local_size(0) * get_local_size(1) * get_local_size(2);
}
#endif

#if (!(CUTOCL_NVIDIA_ARCH >= 80) && defined(CUTOCL_SUB_GROUPS)) || !defined(CUTOCL_NVIDIA) || defined(CUTOCL_REDUCES_IN_MEMORY)
static uint cutocl_thread_rank(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
         get_local_id(0);
}
#endif

#ifndef CUTOCL_NVIDIA
// The last warp of a block may be short.
static uint cutocl_existing_lanes(void) {
  uint count = cutocl_block_size() - (cutocl_thread_rank() & ~31u);
  return count < 32 ? (1u << count) - 1 : 0xffffffffu;
}
#endif

#if !(CUTOCL_NVIDIA_ARCH >= 80)
static uint cutocl_activemask(void) {
#ifdef CUTOCL_NVIDIA
  return cutocl_present_lanes();
#else
  return cutocl_existing_lanes();
#endif
}
#endif

#if (!(CUTOCL_NVIDIA_ARCH >= 80) && defined(CUTOCL_SUB_GROUPS)) || (!defined(CUTOCL_NVIDIA) && defined(CUTOCL_SUB_GROUPS))
// One bit for each thread of the sub-group. AMD's older name takes 33 for "not equal".
static ulong cutocl_sub_group_ballot(bool vote) {
#ifdef __AMDGCN__
#if __has_builtin(__builtin_amdgcn_ballot_w64)
  return __builtin_amdgcn_ballot_w64(vote);
#else
  return __builtin_amdgcn_uicmp(vote, 0, 33);
#endif
#elif defined(cl_khr_subgroup_ballot)
  return as_ulong(sub_group_ballot(vote).xy);
#else
  return sub_group_reduce_add((ulong)vote << get_sub_group_local_id());
#endif
}

// Where this thread's warp starts in its sub-group.
static uint cutocl_warp_start(void) {
#ifdef __AMDGCN__
  return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)) & 32;
#else
  __attribute__((overloadable)) uint get_sub_group_local_id(void);
  return get_sub_group_local_id() & 32;
#endif
}
#endif

#if !(CUTOCL_NVIDIA_ARCH >= 80) && defined(CUTOCL_SUB_GROUPS)
// The value of a lane of this thread's warp.
static uint cutocl_sub_group_shuffle_uint(uint value, uint lane) {
  uint source = cutocl_warp_start() + lane;
#ifdef __AMDGCN__
  union { uint whole; int words[2]; } parts = {value};
  for (uint i = 0; i < sizeof(uint) / 4; ++i)
    parts.words[i] = __builtin_amdgcn_ds_bpermute(4 * source, parts.words[i]);
  return parts.whole;
#elif defined(cl_intel_subgroups)
  return intel_sub_group_shuffle(value, source);
#else
  return sub_group_shuffle(value, source);
#endif
}
#endif

#if (!(CUTOCL_NVIDIA_ARCH >= 80) && defined(CUTOCL_SUB_GROUPS)) || (!defined(CUTOCL_NVIDIA) && !defined(CUTOCL_REDUCES_IN_MEMORY))
static uint cutocl_lane(void) { return cutocl_thread_rank() % 32; }
#endif

#if !(CUTOCL_NVIDIA_ARCH >= 80)
// Begins an exchange in which a thread takes the values of several lanes.
static void cutocl_offer_uint(uint value, __local ulong *scratch) {
#if !defined(CUTOCL_NVIDIA) && !defined(CUTOCL_SUB_GROUPS)
  ((CUTOCL_VOLATILE __local uint *)scratch)[cutocl_thread_rank()] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

// What `lane` offered, if the warp has it.
static uint cutocl_take_uint(uint mask, uint value, uint lane, __local ulong *scratch) {
#ifdef CUTOCL_NVIDIA
  CUTOCL_PTX_SHUFFLE("idx", uint, mask, value, lane, 31);
  return value;
#elif defined(CUTOCL_SUB_GROUPS)
  return cutocl_sub_group_shuffle_uint(value, lane);
#else
  return ((CUTOCL_VOLATILE __local uint *)scratch)[(cutocl_thread_rank() & ~31u) + lane];
#endif
}

// Ends such an exchange, or a loop of exchanges: the scratch memory may then be written again.
static void cutocl_regroup(void) {
#if !defined(CUTOCL_NVIDIA) && !defined(CUTOCL_SUB_GROUPS)
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}
#endif

static int cutocl_reduce_add_int(uint mask, int value, __local ulong *scratch) {
  CUTOCL_REDUCE("add.u32", uint, 0, total + other);
}

static int cutocl_combine_int(int operation, int a, int b) {
  if (operation == CUTOCL_SUM)
    return a + b;
  return operation == CUTOCL_MIN ? min(a, b) : max(a, b);
}

#ifdef CUTOCL_REDUCES_IN_MEMORY
// The steps of a shuffle reduction for all the lanes of a warp, in their order. A step pairs a lane
// with the one at `offset`, above it or else by xor.
static __attribute__((always_inline)) void cutocl_reduce_lanes_int(
    int *now, int operation, bool down, int first_offset, int width) {
  int next[32];
#pragma unroll
  for (int offset = 16; offset > 0; offset /= 2) {
#pragma unroll
    for (int lane = 0; lane < 32; ++lane) {
      int source = down ? lane + offset : lane ^ offset;
      source = source <= (lane | (width - 1)) ? source : lane;
      next[lane] = cutocl_combine_int(operation, now[lane], now[source]);
    }
#pragma unroll
    for (int lane = 0; lane < 32; ++lane)
      now[lane] = offset <= first_offset ? next[lane] : now[lane];
  }
}

// A whole shuffle reduction in one exchange. The first threads of the block take a warp each.
static int cutocl_reduce_in_memory_int(
    int value, int operation, bool down, int first_offset, int width,
    __local ulong *scratch) {
  ((CUTOCL_VOLATILE __local int *)scratch)[cutocl_thread_rank()] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(1) == 0 && get_local_id(2) == 0)
    for (size_t first = 32 * get_local_id(0); first < cutocl_block_size();
         first += 32 * get_local_size(0)) {
      __local int *lanes = (__local int *)scratch + first;
      int now[32];
#pragma unroll
      for (int lane = 0; lane < 32; ++lane)
        now[lane] = first + lane < cutocl_block_size() ? lanes[lane] : 0;
      cutocl_reduce_lanes_int(now, operation, down, first_offset, width);
#pragma unroll
      for (int lane = 0; lane < 32; ++lane)
        lanes[lane] = now[lane];
    }
  barrier(CLK_LOCAL_MEM_FENCE);
  value = ((CUTOCL_VOLATILE __local int *)scratch)[cutocl_thread_rank()];
  barrier(CLK_LOCAL_MEM_FENCE);
  return value;
}
#endif

#if !defined(CUTOCL_NVIDIA) && !defined(CUTOCL_REDUCES_IN_MEMORY) && defined(CUTOCL_SUB_GROUPS)
// The value of a lane of this thread's warp.
static int cutocl_sub_group_shuffle_int(int value, uint lane) {
  uint source = cutocl_warp_start() + lane;
#ifdef __AMDGCN__
  union { int whole; int words[2]; } parts = {value};
  for (uint i = 0; i < sizeof(int) / 4; ++i)
    parts.words[i] = __builtin_amdgcn_ds_bpermute(4 * source, parts.words[i]);
  return parts.whole;
#elif defined(cl_intel_subgroups)
  return intel_sub_group_shuffle(value, source);
#else
  return sub_group_shuffle(value, source);
#endif
}
#endif

#if !defined(CUTOCL_NVIDIA) && !defined(CUTOCL_REDUCES_IN_MEMORY)
// The value that `lane` gives; 0 if the warp is too short to have that lane.
static int cutocl_exchange_int(int value, uint lane, __local ulong *scratch) {
  uint source = (cutocl_thread_rank() & ~31u) + lane % 32;
#ifdef CUTOCL_SUB_GROUPS
  value = cutocl_sub_group_shuffle_int(value, lane % 32);
#else
  CUTOCL_VOLATILE __local int *offers = (CUTOCL_VOLATILE __local int *)scratch;
  offers[cutocl_thread_rank()] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  value = offers[source];
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  return source < cutocl_block_size() ? value : 0;
}
#endif

#ifndef CUTOCL_REDUCES_IN_MEMORY
// A lane may read from an earlier group of `width` lanes, but not from a later one.
static int cutocl_shfl_xor_int(uint mask, int value, int flipped, int width,
                                 __local ulong *scratch) {
#ifdef CUTOCL_NVIDIA
  CUTOCL_PTX_SHUFFLE("bfly", int, mask, value, flipped, (32 - width) << 8 | 31);
  return value;
#else
  uint lane = cutocl_lane(), source = lane ^ (flipped & 31);
  return cutocl_exchange_int(value, source <= (lane | (width - 1)) ? source : lane, scratch);
#endif
}
#endif

// value = operation(value, shfl_xor(value, offset)), for each offset from `first_offset` to 1.
static int cutocl_shfl_reduce_xor_int(
    uint mask, int value, int operation, int first_offset, int width,
    __local ulong *scratch) {
#ifdef CUTOCL_REDUCES_IN_MEMORY
  return cutocl_reduce_in_memory_int(value, operation, false, first_offset, width, scratch);
#else
#pragma unroll
  for (int offset = 16; offset > 0; offset /= 2)
    if (offset <= first_offset)
      value = cutocl_combine_int(
          operation, value, cutocl_shfl_xor_int(mask, value, offset, width, scratch));
  return value;
#endif
}

#if !defined(CUTOCL_NVIDIA) && !defined(CUTOCL_SUB_GROUPS)
// The lowest bits of eight bytes, side by side.
static uint cutocl_pack_votes(ulong bytes) {
  return (bytes & 0x0101010101010101ul) * 0x0102040810204080ul >> 56;
}
#endif

#ifndef CUTOCL_NVIDIA
static uint cutocl_ballot(uint mask, int predicate, __local ulong *scratch) {
  uint votes = 0;
#ifdef CUTOCL_SUB_GROUPS
  votes = cutocl_sub_group_ballot(predicate) >> cutocl_warp_start();
  return votes & mask & cutocl_existing_lanes();
#else
  ((CUTOCL_VOLATILE __local uchar *)scratch)[cutocl_thread_rank()] = predicate != 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  CUTOCL_VOLATILE __local ulong *bytes = scratch + cutocl_thread_rank() / 32 * 4;
  votes = cutocl_pack_votes(bytes[0]) | cutocl_pack_votes(bytes[1]) << 8 |
          cutocl_pack_votes(bytes[2]) << 16 | cutocl_pack_votes(bytes[3]) << 24;
  barrier(CLK_LOCAL_MEM_FENCE);
  return votes & mask & cutocl_existing_lanes();
#endif
}
#endif
