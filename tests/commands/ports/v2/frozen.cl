// Uses each form that a port's host code is written in, and each kind of kernel argument.

// The runtime defines these when it rebuilds a kernel for the arguments that it gets.
#ifndef CUTOCL_FIX
#define CUTOCL_FIX(position, integer)
#define CUTOCL_RESTRICT(position)
#endif

// OpenCL cannot pass a pointer into the middle of a buffer. With CUTOCL_OFFSETS defined, a kernel
// takes one more argument for each pointer, after all others: its offset in bytes.
#ifdef CUTOCL_OFFSETS
#define CUTOCL_OFFSET(p) , long cutocl_offset_##p
#define CUTOCL_ADVANCE(p) p = (__global void *)((__global char *)p + cutocl_offset_##p)
#else
#define CUTOCL_OFFSET(p)
#define CUTOCL_ADVANCE(p)
#endif

// On kernels with warp operations.
#if defined(CUTOCL_SUB_GROUPS) && defined(cl_intel_required_subgroup_size)
#define CUTOCL_WARP_KERNEL __attribute__((intel_reqd_sub_group_size(32)))
#else
#define CUTOCL_WARP_KERNEL
#endif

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

// Where nothing but a branch follows a barrier that may be skipped, PoCL can send all threads one
// way. A second barrier prevents that, and leaves no code.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CUTOCL_PAIRED_BARRIERS
#define barrier(flags) (barrier(flags), barrier(flags))
#endif

// PoCL 7 repeats a load rather than keep its value, even after the memory has changed. A barrier
// loop with two exits makes it compile the kernel another way. A host that has set
// POCL_PREGION_VALUE_REMAT=0 in its environment may define CUTOCL_LOADS_ARE_KEPT instead.
static void cutocl_keep_loaded_values(void) {
#if defined(POCL_DEVICE_ADDRESS_BITS) && defined(_CLANG_OPENCL_H) && !defined(CUTOCL_LOADS_ARE_KEPT)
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
#if defined(POCL_DEVICE_ADDRESS_BITS) && !defined(__SPIR__) && !defined(__SPIRV__)
  int unknown = 0;
  __asm__("" : "+r"(unknown));
  if (unknown)
    __asm__ volatile(" ");
  else
    __asm__ volatile("");
#endif
}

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

typedef struct {
  ulong data;
} View_argument;
CUTOCL_ASSERT_LAYOUT(View_argument, 8, 8);

typedef struct {
  __global int *data;
} View;

typedef struct {
  uchar unused[1];
} Twice;
CUTOCL_ASSERT_LAYOUT(Twice, 1, 1);

typedef struct {
  int table[2];
} main_lambda;
CUTOCL_ASSERT_LAYOUT(main_lambda, 8, 4);

typedef struct {
  int three;
} main_lambda_2;
CUTOCL_ASSERT_LAYOUT(main_lambda_2, 4, 4);

CUTOCL_WARP_KERNEL
__kernel void fill(View_argument view_argument, __constant int *step_size, __local ulong *scratch,
                   __local uint4 *dynamic_shared, __global int *view_data
                   CUTOCL_OFFSET(view_data)) {
  CUTOCL_ADVANCE(view_data);
  View view = {view_data};
  __local int *tile = (__local int *)dynamic_shared;
  cutocl_keep_loaded_values();
  cutocl_keep_threads_apart();
  tile[get_local_id(0)] = *step_size * (uint)get_local_id(0);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#ifdef CUTOCL_NVIDIA
  if (get_local_id(0) < 32)
    view.data[get_local_id(0)] =
        cutocl_shfl_xor_int(~0u, tile[31 - (uint)get_local_id(0)], 1, 32, scratch);
#else
  // All threads must reach each barrier; flags say which of them take part.
  bool taken = get_local_id(0) < 32;
  int received =
      cutocl_shfl_xor_int(~0u, taken ? tile[31 - (uint)get_local_id(0)] : 0, 1, 32, scratch);
  if (taken)
    view.data[get_local_id(0)] = received;
#endif
}

static int Twice_call(int x) {
  return 2 * x;
}

// apply<Twice>
__kernel void apply_Twice(__global const int *CUTOCL_RESTRICT(0) data, int index, Twice change,
                          __global int *total CUTOCL_OFFSET(data)) {
  CUTOCL_FIX(1, index);
  CUTOCL_ADVANCE(data);
  *total += Twice_call(data[index]);
}

static int main_lambda_call(const main_lambda *self, int x) {
  return x + self->table[1];
}

// apply<lambda_33>
__kernel void apply_main_lambda(__global const int *CUTOCL_RESTRICT(0) data, int index,
                                main_lambda change_argument, __global int *total
                                CUTOCL_OFFSET(data)) {
  CUTOCL_FIX(1, index);
  CUTOCL_ADVANCE(data);
  main_lambda change = change_argument;
  *total += main_lambda_call(&change, data[index]);
}

// operator()<int>
static int main_lambda_2_call_int(const main_lambda_2 self, int x) {
  return x * self.three;
}

// apply<lambda_34>
__kernel void apply_main_lambda_2(__global const int *CUTOCL_RESTRICT(0) data, int index,
                                  main_lambda_2 change, __global int *total CUTOCL_OFFSET(data)) {
  CUTOCL_FIX(1, index);
  CUTOCL_ADVANCE(data);
  *total += main_lambda_2_call_int(change, data[index]);
}
