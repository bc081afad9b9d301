// cutocl's support code. 'cutocl derive' writes it anew, so do not edit it.

// One shfl.sync for each word of `value`, which it replaces.
#define CUTOCL_PTX_SHUFFLE(mode, type, mask, value, source, bounds)                        \
  union { type whole; uint words[2]; } parts = {value};                                    \
  for (uint i = 0; i < sizeof(type) / 4; ++i)                                              \
    __asm__ volatile("shfl.sync." mode ".b32 %0, %1, %2, %3, %4;"                          \
                     : "=r"(parts.words[i])                                                \
                     : "r"(parts.words[i]), "r"(source), "r"(bounds), "r"(mask));          \
  value = parts.whole

// On the warps' scratch memory: PoCL 7 moves other loads from local memory past barriers.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CUTOCL_VOLATILE volatile
#else
#define CUTOCL_VOLATILE
#endif

// Stops the build unless the type has the size and alignment that it has on the host.
#define CUTOCL_ASSERT_LAYOUT(T, size, alignment) \
  typedef char cutocl_layout_##T[sizeof(T) == size && __alignof__(T) == alignment ? 1 : -1]

#ifndef CUTOCL_NVIDIA
static uint cutocl_thread_rank(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
         get_local_id(0);
}

static uint cutocl_lane(void) { return cutocl_thread_rank() % 32; }
#endif

#if !defined(CUTOCL_NVIDIA) && defined(CUTOCL_SUB_GROUPS)
// Where this thread's warp starts in its sub-group.
static uint cutocl_warp_start(void) {
#ifdef __AMDGCN__
  return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)) & 32;
#else
  __attribute__((overloadable)) uint get_sub_group_local_id(void);
  return get_sub_group_local_id() & 32;
#endif
}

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

#ifndef CUTOCL_NVIDIA
static uint cutocl_block_size(void) {
  return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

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
