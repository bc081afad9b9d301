// The order of memory accesses, and what one block sees of another's.

#define cutocl_threadfence_block() mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

// mem_fence promises an order within the block only, and OpenCL C 1.2 has no other fence. The
// numbers are SPIR-V's: the whole device; acquire and release, for local and global memory.
static void cutocl_device_fence(void) {
#ifdef __AMDGCN__
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent");
#elif defined(CUTOCL_MESA) || defined(CUTOCL_INTEL_GPU)
  __attribute__((overloadable)) void __spirv_MemoryBarrier(int scope, int semantics);
  __spirv_MemoryBarrier(1, 0x308);
#elif __OPENCL_C_VERSION__ >= 200 && defined(__opencl_c_atomic_scope_device)
  atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel,
                         memory_scope_device);
#else
  cutocl_threadfence_block();
#endif
}

// The same for the host's view.
static void cutocl_system_fence(void) {
#ifdef CUTOCL_NVIDIA
  __asm__ volatile("membar.sys;" ::: "memory");
#elif defined(__AMDGCN__)
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "");
#else
  cutocl_device_fence();
#endif
}

// Mesa's fences leave stale lines in an AMD GPU's first cache, which only volatile loads go past.
#ifdef CUTOCL_MESA
#define __global volatile __global
#endif
#define CUTOCL_LOADS_AFRESH

static void cutocl_threadfence(void) {
  CUTOCL_LOADS_AFRESH
#ifdef CUTOCL_NVIDIA
  __asm__ volatile("membar.gl;" ::: "memory");
#else
  cutocl_device_fence();
#endif
}

static void cutocl_threadfence_system(void) {
  CUTOCL_LOADS_AFRESH
  cutocl_system_fence();
}

// Stands before a volatile load and after a volatile store. Intel's GPUs keep both in a cache that
// other blocks do not share, and Mesa deletes a loop that does nothing but load.
#if defined(CUTOCL_MESA) || defined(CUTOCL_INTEL_GPU)
#define cutocl_refresh() cutocl_device_fence()
#else
#define cutocl_refresh()
#endif
