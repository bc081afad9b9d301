// The steady heat of a plate with one hot edge, found in a single cooperative launch.
// expected from: the same sweeps in Python

// Declarations for the support code, which is at the end.
#if defined(__SPIRV64__) && !defined(POCL_DEVICE_ADDRESS_BITS)
#define CUTOCL_MESA
#endif
#ifdef CUTOCL_MESA
#define __global volatile __global
#endif
#define CUTOCL_LOADS_AFRESH
#define CUTOCL_ASSERT_LAYOUT(T, size, alignment) \
  typedef char cutocl_layout_##T[sizeof(T) == size && __alignof__(T) == alignment ? 1 : -1]
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CUTOCL_PAIRED_BARRIERS
#define barrier(flags) (barrier(flags), barrier(flags))
#endif
#ifdef CUTOCL_NVIDIA
static void cutocl_sync_grid(volatile __global uint *grid, volatile __global int *error);
#endif
#ifdef CUTOCL_OFFSETS
#define relax cutocl_wrapped_relax
#endif

#define side 32

typedef struct {
  int error;
  uint line;
  uint block[3];
  uint thread[3];
  char file[256];
  char function[256];
  char text[256];
} cutoclFault;
CUTOCL_ASSERT_LAYOUT(cutoclFault, 800, 4);

#ifdef CUTOCL_NVIDIA
static ulong cooperative_groups_grid_group_thread_rank(void);
static ulong cooperative_groups_grid_group_size(void);

// Temperatures are whole thousandths of a degree, so they come to rest.
__kernel void relax(__global int *plate, __global int *next, __global int *sweeps,
                    __global int *last_change, __global uint *cutocl_grid,
                    __global cutoclFault *cutocl_fault) {
  int sweep = 0;
  do {
    ++sweep;
    for (int i = side + cooperative_groups_grid_group_thread_rank(); i < side * (side - 1);
         i += cooperative_groups_grid_group_size()) {
      if (i % side == 0 || i % side == side - 1)
        continue;
      next[i] = (plate[i - 1] + plate[i + 1] + plate[i - side] + plate[i + side]) / 4;
      if (next[i] != plate[i])
        atomic_max(last_change, sweep);
    }
    cutocl_sync_grid(cutocl_grid, &cutocl_fault->error);  // every cell is now up to date
    __global int *old = plate;
    plate = next;
    next = old;
  } while (*last_change >= sweep);
  if (cooperative_groups_grid_group_thread_rank() == 0)
    *sweeps = sweep;
}
#endif

// The rest supports the code above.

// OpenCL cannot pass a pointer into the middle of a buffer. With CUTOCL_OFFSETS defined, a kernel
// takes one more argument for each pointer, after all others: its offset in bytes.
#ifdef CUTOCL_OFFSETS
#define CUTOCL_OFFSET(p) , long cutocl_offset_##p
#ifndef CUTOCL_ADVANCE
#define CUTOCL_ADVANCE(p) p = (__global void *)((__global char *)p + cutocl_offset_##p)
#endif
#else
#define CUTOCL_OFFSET(p)
#define CUTOCL_ADVANCE(p)
#endif

// Intel's compiler for GPUs. The one for CPUs lacks the last extension.
#if defined(__SPIR64__) && defined(cl_intel_required_subgroup_size) && \
    defined(cl_khr_spirv_no_integer_wrap_decoration)
#define CUTOCL_INTEL_GPU
#endif

// Stands before a volatile load and after a volatile store. Intel's GPUs keep both in a cache that
// other blocks do not share, and Mesa deletes a loop that does nothing but load.
#if defined(CUTOCL_MESA) || defined(CUTOCL_INTEL_GPU)
#define cutocl_refresh() cutocl_device_fence()
#else
#define cutocl_refresh()
#endif

#ifdef CUTOCL_NVIDIA
static uint cutocl_block_size(void) {
  return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

static uint cutocl_thread_rank(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
         get_local_id(0);
}
#endif

#if (!defined(CUTOCL_NVIDIA_TRAPS) && defined(CUTOCL_INTEL_GPU) && defined(CUTOCL_NVIDIA)) || (!defined(CUTOCL_NVIDIA_TRAPS) && defined(CUTOCL_MESA) && defined(CUTOCL_NVIDIA))
// mem_fence promises an order within the block only, and OpenCL C 1.2 has no other fence. The
// numbers are SPIR-V's: the whole device; acquire and release, for local and global memory.
static void cutocl_device_fence(void) {
#ifdef __AMDGCN__
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent");
#else
  __attribute__((overloadable)) void __spirv_MemoryBarrier(int scope, int semantics);
  __spirv_MemoryBarrier(1, 0x308);
#endif
}
#endif

#if !(CUTOCL_NVIDIA_ARCH >= 70) && defined(CUTOCL_NVIDIA)
static void cutocl_threadfence(void) {
  CUTOCL_LOADS_AFRESH
  __asm__ volatile("membar.gl;" ::: "memory");
}
#endif

#ifdef CUTOCL_NVIDIA
// The fault has been recorded. The caller returns, unless the whole kernel can be ended here.
static void cutocl_stop(void) {
#ifdef CUTOCL_NVIDIA_TRAPS
  __asm__ volatile("membar.sys; trap;" ::: "memory");
#endif
}

// The lowest bit of `grid` is set in a cooperative launch. Any other fails as it would by a trap;
// the numbers are those of cutocl/fault.h.
static bool cutocl_may_sync_grid(uint grid, volatile __global int *error) {
  if (grid % 2 == 0 && atomic_cmpxchg(error, 0, 719) == 0) {
    error[1] = 1;
    cutocl_stop();
  }
  return grid % 2 != 0;
}

// Whether any thread has failed, so that what it was to hand over will never come.
static bool cutocl_has_any_failed(volatile __global int *error) {
#ifdef CUTOCL_NVIDIA_TRAPS
  return false;
#else
  cutocl_refresh();
  return *error != 0;
#endif
}

// The first block adds what the others leave of 2^31, so the top bit turns over with the last
// arrival, and the rest is ready for the next time.
static void cutocl_sync_grid(volatile __global uint *grid, volatile __global int *error) {
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (cutocl_thread_rank() == 0) {
    uint others = get_num_groups(0) * get_num_groups(1) * get_num_groups(2) - 1;
    bool is_first = (get_group_id(0) | get_group_id(1) | get_group_id(2)) == 0;
    uint before, now, step = is_first ? 0x80000000u - 2 * others : 2;
#if CUTOCL_NVIDIA_ARCH >= 70
    __asm__ volatile("atom.add.release.gpu.global.u32 %0, [%1], %2;"
                     : "=r"(before) : "l"(grid), "r"(step) : "memory");
#else
    cutocl_threadfence();
    before = atomic_add(grid, step);
#endif
    if (cutocl_may_sync_grid(before, error))
      do {
#if CUTOCL_NVIDIA_ARCH >= 70
        __asm__ volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(now) : "l"(grid) : "memory");
#else
        now = *grid;
        cutocl_threadfence();
#endif
      } while ((now ^ before) >> 31 == 0 && !cutocl_has_any_failed(error));
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

static ulong cooperative_groups_grid_group_thread_rank(void) {
  return (((ulong)get_group_id(2) * (uint)get_num_groups(1) + (uint)get_group_id(1)) *
          (uint)get_num_groups(0) + (uint)get_group_id(0)) * cutocl_block_size() +
         cutocl_thread_rank();
}

static ulong cooperative_groups_grid_group_size(void) {
  return (ulong)get_num_groups(0) * (uint)get_num_groups(1) * (uint)get_num_groups(2) *
         cutocl_block_size();
}
#endif

#if defined(CUTOCL_NVIDIA) && defined(CUTOCL_OFFSETS)
#undef relax
__kernel void relax(__global int *plate, __global int *next, __global int *sweeps,
                    __global int *last_change, __global uint *cutocl_grid,
                    __global cutoclFault *cutocl_fault
                    CUTOCL_OFFSET(plate) CUTOCL_OFFSET(next) CUTOCL_OFFSET(sweeps)) {
  CUTOCL_ADVANCE(plate);
  CUTOCL_ADVANCE(next);
  CUTOCL_ADVANCE(sweeps);
  cutocl_wrapped_relax(plate, next, sweeps, last_change, cutocl_grid, cutocl_fault);
}
#endif
