// Votes of a warp or a block. warp.cl explains the three forms.

// The lowest bits of eight bytes, side by side.
static uint cutocl_pack_votes(ulong bytes) {
  return (bytes & 0x0101010101010101ul) * 0x0102040810204080ul >> 56;
}

static uint cutocl_ballot(uint mask, int predicate, __local ulong *scratch) {
  uint votes = 0;
#ifdef CUTOCL_NVIDIA
  // Given 0 or 1, the compiler would shift a tested bit into place, where it can keep a predicate.
  __asm__ volatile("{ .reg .pred p; setp.eq.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                   : "=r"(votes) : "r"(predicate ? 0 : -1), "r"(mask));
  return votes;
#elif defined(CUTOCL_SUB_GROUPS)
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

static int cutocl_any(uint mask, int predicate, __local ulong *scratch) {
  return cutocl_ballot(mask, predicate, scratch) != 0;
}

static int cutocl_all(uint mask, int predicate, __local ulong *scratch) {
  return cutocl_ballot(mask, !predicate, scratch) == 0;
}

static int cutocl_uni(uint mask, int predicate, __local ulong *scratch) {
  return cutocl_all(mask, predicate, scratch) | !cutocl_any(mask, predicate, scratch);
}

// One reducing barrier, where p is the predicate and %0 the result.
#define CUTOCL_PTX_BLOCK_VOTE(code, result, predicate)                       \
  __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; " code " }"        \
                   : "=r"(result) : "r"(predicate) : "memory")

static int cutocl_syncthreads_count(int predicate, __local ulong *scratch) {
  int count;
#ifdef CUTOCL_NVIDIA
  CUTOCL_PTX_BLOCK_VOTE("bar.red.popc.u32 %0, 0, p;", count, predicate);
#else
  CUTOCL_VOLATILE __local int *total = (CUTOCL_VOLATILE __local int *)scratch;
  if (cutocl_thread_rank() == 0)
    *total = 0;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (predicate)
    atomic_inc(total);
  barrier(CLK_LOCAL_MEM_FENCE);
  count = *total;
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  return count;
}

static int cutocl_syncthreads_or(int predicate, __local ulong *scratch) {
  int any;
#ifdef CUTOCL_NVIDIA
  CUTOCL_PTX_BLOCK_VOTE("bar.red.or.pred p, 0, p; selp.s32 %0, 1, 0, p;", any, predicate);
#else
  CUTOCL_VOLATILE __local ulong *vote = scratch;
  if (cutocl_thread_rank() == 0)
    *vote = 0;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (predicate)
    *vote = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  any = *vote;
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  return any;
}

static int cutocl_syncthreads_and(int predicate, __local ulong *scratch) {
  return !cutocl_syncthreads_or(!predicate, scratch);
}

// Keeps a loop with barriers going while any thread has work left in it.
static bool cutocl_anyone_in_block(bool has_work, __local ulong *scratch) {
  return cutocl_syncthreads_or(has_work, scratch);
}

// The same for a loop with only warp operations, which sub-groups may leave one by one.
static bool cutocl_anyone(bool has_work, __local ulong *scratch) {
#ifdef CUTOCL_SUB_GROUPS
  return cutocl_sub_group_ballot(has_work) != 0;
#else
  return cutocl_syncthreads_or(has_work, scratch);
#endif
}

// The lanes in `mask` whose value has the same bits as this one's.
static uint cutocl_match_any_TYPE(uint mask, TYPE value, __local ulong *scratch) {
  union { ulong bits; TYPE value; } key = {0};
  key.value = value;
  uint lanes = 0;
#if CUTOCL_NVIDIA_ARCH >= 70
  __asm__ volatile("match.any.sync.b64 %0, %1, %2;" : "=r"(lanes) : "l"(key.bits), "r"(mask));
#else
  cutocl_offer_ulong(key.bits, scratch);
  for (uint lane = 0; lane < 32; ++lane)
    lanes |= (uint)(cutocl_take_ulong(mask, key.bits, lane, scratch) == key.bits) << lane;
  cutocl_regroup();
  lanes &= mask & cutocl_activemask();
#endif
  return lanes;
}

static uint cutocl_match_all_TYPE(uint mask, TYPE value, __local ulong *scratch) {
  uint lanes = cutocl_match_any_TYPE(mask, value, scratch);
  return lanes == cutocl_ballot(mask, 1, scratch) ? lanes : 0;
}
