// Warps: where a thread stands in one, and how their threads meet and exchange values.
// A warp is 32 consecutive threads. With CUTOCL_NVIDIA it is the hardware's warp, and with
// CUTOCL_SUB_GROUPS a sub-group or half of one. With neither, values pass through `scratch`, which
// has one ulong for each thread, and the whole block takes part in each call.

static uint cutocl_block_size(void) {
  return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

static uint cutocl_thread_rank(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
         get_local_id(0);
}

static uint cutocl_lane(void) { return cutocl_thread_rank() % 32; }

// The last warp of a block may be short.
static uint cutocl_existing_lanes(void) {
  uint count = cutocl_block_size() - (cutocl_thread_rank() & ~31u);
  return count < 32 ? (1u << count) - 1 : 0xffffffffu;
}

// A mask that covers the lanes that are here.
static uint cutocl_present_lanes(void) {
#ifdef CUTOCL_NVIDIA
  uint lanes;
  __asm__ volatile("activemask.b32 %0;" : "=r"(lanes));
  return lanes;
#else
  return 0xffffffffu;
#endif
}

static uint cutocl_activemask(void) {
#ifdef CUTOCL_NVIDIA
  return cutocl_present_lanes();
#else
  return cutocl_existing_lanes();
#endif
}

static void cutocl_syncwarp(uint mask) {
#ifdef CUTOCL_NVIDIA
  __asm__ volatile("bar.warp.sync %0;" : : "r"(mask) : "memory");
#elif defined(CUTOCL_SUB_GROUPS)
  cutocl_sub_group_barrier();
#else
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

// Waits for the lanes in `mask`, or with a mask of 0 for `size` consecutive threads.
static void cutocl_sync_group(uint mask, uint size) {
#ifdef CUTOCL_NVIDIA
  // A block has 16 barriers, and the first belongs to all its threads.
  if (mask != 0)
    cutocl_syncwarp(mask);
  else if (size < cutocl_block_size() && cutocl_block_size() / size < 16)
    __asm__ volatile("bar.sync %0, %1;"
                     : : "r"(cutocl_thread_rank() / size + 1), "r"(size) : "memory");
  else
#endif
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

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

// The value that `lane` gives; 0 if the warp is too short to have that lane.
static TYPE cutocl_exchange_TYPE(TYPE value, uint lane, __local ulong *scratch) {
  uint source = (cutocl_thread_rank() & ~31u) + lane % 32;
#ifdef CUTOCL_SUB_GROUPS
  value = cutocl_sub_group_shuffle_TYPE(value, lane % 32);
#else
  CUTOCL_VOLATILE __local TYPE *offers = (CUTOCL_VOLATILE __local TYPE *)scratch;
  offers[cutocl_thread_rank()] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  value = offers[source];
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  return source < cutocl_block_size() ? value : 0;
}

// Begins an exchange in which a thread takes the values of several lanes.
static void cutocl_offer_TYPE(TYPE value, __local ulong *scratch) {
#if !defined(CUTOCL_NVIDIA) && !defined(CUTOCL_SUB_GROUPS)
  ((CUTOCL_VOLATILE __local TYPE *)scratch)[cutocl_thread_rank()] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

// What `lane` offered, if the warp has it.
static TYPE cutocl_take_TYPE(uint mask, TYPE value, uint lane, __local ulong *scratch) {
#ifdef CUTOCL_NVIDIA
  CUTOCL_PTX_SHUFFLE("idx", TYPE, mask, value, lane, 31);
  return value;
#elif defined(CUTOCL_SUB_GROUPS)
  return cutocl_sub_group_shuffle_TYPE(value, lane);
#else
  return ((CUTOCL_VOLATILE __local TYPE *)scratch)[(cutocl_thread_rank() & ~31u) + lane];
#endif
}

// Ends such an exchange, or a loop of exchanges: the scratch memory may then be written again.
static void cutocl_regroup(void) {
#if !defined(CUTOCL_NVIDIA) && !defined(CUTOCL_SUB_GROUPS)
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

static TYPE cutocl_shfl_TYPE(uint mask, TYPE value, int source, int width,
                             __local ulong *scratch) {
#ifdef CUTOCL_NVIDIA
  CUTOCL_PTX_SHUFFLE("idx", TYPE, mask, value, source, (32 - width) << 8 | 31);
  return value;
#else
  return cutocl_exchange_TYPE(value, (cutocl_lane() & -width) | (source & (width - 1)), scratch);
#endif
}

static TYPE cutocl_shfl_up_TYPE(uint mask, TYPE value, uint delta, int width,
                                __local ulong *scratch) {
#ifdef CUTOCL_NVIDIA
  CUTOCL_PTX_SHUFFLE("up", TYPE, mask, value, delta, (32 - width) << 8);
  return value;
#else
  int lane = cutocl_lane(), source = lane - (int)(delta & 31);
  return cutocl_exchange_TYPE(value, source >= (lane & -width) ? source : lane, scratch);
#endif
}

static TYPE cutocl_shfl_down_TYPE(uint mask, TYPE value, uint delta, int width,
                                  __local ulong *scratch) {
#ifdef CUTOCL_NVIDIA
  CUTOCL_PTX_SHUFFLE("down", TYPE, mask, value, delta, (32 - width) << 8 | 31);
  return value;
#else
  uint lane = cutocl_lane(), source = lane + (delta & 31);
  return cutocl_exchange_TYPE(value, source <= (lane | (width - 1)) ? source : lane, scratch);
#endif
}

// A lane may read from an earlier group of `width` lanes, but not from a later one.
static TYPE cutocl_shfl_xor_TYPE(uint mask, TYPE value, int flipped, int width,
                                 __local ulong *scratch) {
#ifdef CUTOCL_NVIDIA
  CUTOCL_PTX_SHUFFLE("bfly", TYPE, mask, value, flipped, (32 - width) << 8 | 31);
  return value;
#else
  uint lane = cutocl_lane(), source = lane ^ (flipped & 31);
  return cutocl_exchange_TYPE(value, source <= (lane | (width - 1)) ? source : lane, scratch);
#endif
}

// PoCL builds a loop over the threads between each pair of barriers, and takes minutes over a large
// kernel once that is unrolled.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CUTOCL_UNROLL _Pragma("unroll 1")
#else
#define CUTOCL_UNROLL _Pragma("unroll")
#endif
