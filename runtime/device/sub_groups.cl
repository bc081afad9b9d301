// What warps need of sub-groups, under CUTOCL_SUB_GROUPS. A sub-group is 32 or 64 consecutive
// threads, so one warp or two, and all of them take part in each call. Functions that OpenCL C 1.2
// hides are declared here, since later versions give private pointers other addresses.

// On kernels with warp operations.
#if defined(CUTOCL_SUB_GROUPS) && defined(cl_intel_required_subgroup_size)
#define CUTOCL_WARP_KERNEL __attribute__((intel_reqd_sub_group_size(32)))
#else
#define CUTOCL_WARP_KERNEL
#endif

// Where this thread's warp starts in its sub-group.
static uint cutocl_warp_start(void) {
#ifdef __AMDGCN__
  return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)) & 32;
#else
  __attribute__((overloadable)) uint get_sub_group_local_id(void);
  return get_sub_group_local_id() & 32;
#endif
}

static void cutocl_sub_group_barrier(void) {
#ifdef __AMDGCN__
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
#else
  __attribute__((overloadable, convergent)) void sub_group_barrier(cl_mem_fence_flags);
  sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

// The value of a lane of this thread's warp.
static TYPE cutocl_sub_group_shuffle_TYPE(TYPE value, uint lane) {
  uint source = cutocl_warp_start() + lane;
#ifdef __AMDGCN__
  union { TYPE whole; int words[2]; } parts = {value};
  for (uint i = 0; i < sizeof(TYPE) / 4; ++i)
    parts.words[i] = __builtin_amdgcn_ds_bpermute(4 * source, parts.words[i]);
  return parts.whole;
#elif defined(cl_intel_subgroups)
  return intel_sub_group_shuffle(value, source);
#else
  return sub_group_shuffle(value, source);
#endif
}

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
