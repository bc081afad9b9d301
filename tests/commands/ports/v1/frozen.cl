// Uses each form that a port's host code is written in, and each kind of kernel argument.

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

// Stops the build unless the type has the size and alignment that it has on the host.
#define CUTOCL_ASSERT_LAYOUT(T, size, alignment) \
  typedef char cutocl_layout_##T[sizeof(T) == size && __alignof__(T) == alignment ? 1 : -1]

#ifndef CUTOCL_NVIDIA
static uint cutocl_thread_rank(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
         get_local_id(0);
}

static uint cutocl_lane(void) { return cutocl_thread_rank() % 32; }

// Begins an exchange.
static void cutocl_offer_int(int value, volatile __local ulong *scratch) {
#if !defined(CUTOCL_NVIDIA) && !defined(CUTOCL_SUB_GROUPS)
  ((volatile __local int *)scratch)[cutocl_thread_rank()] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

static uint cutocl_block_size(void) {
  return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

// What `lane` offered; 0 if the warp is too short to have it.
static int cutocl_take_int(uint mask, int value, uint lane, volatile __local ulong *scratch) {
#ifdef CUTOCL_NVIDIA
  CUTOCL_PTX_SHUFFLE("idx", int, mask, value, lane, 31);
  return value;
#else
  uint source = (cutocl_thread_rank() & ~31u) + lane;
#if !defined(CUTOCL_SUB_GROUPS)
  value = ((volatile __local int *)scratch)[source];
#elif defined(cl_intel_subgroups)
  value = intel_sub_group_shuffle(value, lane);
#else
  value = sub_group_shuffle(value, lane);
#endif
  return source < cutocl_block_size() ? value : 0;
#endif
}

// Ends an exchange: after it, the scratch memory may be written again.
static void cutocl_regroup(void) {
#if !defined(CUTOCL_NVIDIA) && !defined(CUTOCL_SUB_GROUPS)
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

static int cutocl_exchange_int(int value, uint lane, volatile __local ulong *scratch) {
  cutocl_offer_int(value, scratch);
  value = cutocl_take_int(0xffffffffu, value, lane & 31, scratch);
  cutocl_regroup();
  return value;
}
#endif

// A lane may read from an earlier group of `width` lanes, but not from a later one.
static int cutocl_shfl_xor_int(uint mask, int value, int flipped, int width,
                                 volatile __local ulong *scratch) {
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
__kernel void fill(View_argument view_argument, __constant int *step_size,
                   __local volatile ulong *scratch, __local uint4 *dynamic_shared,
                   __global int *view_data CUTOCL_OFFSET(view_data)) {
  CUTOCL_ADVANCE(view_data);
  View view = {view_data};
  __local int *tile = (__local int *)dynamic_shared;
  tile[get_local_id(0)] = *step_size * (uint)get_local_id(0);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  view.data[get_local_id(0)] =
      cutocl_shfl_xor_int(~0u, tile[31 - (uint)get_local_id(0)], 1, 32, scratch);
}

static int Twice_call(int x) {
  return 2 * x;
}

// apply<Twice>
__kernel void apply_Twice(__global int *data, Twice change, __global int *total
                          CUTOCL_OFFSET(data)) {
  CUTOCL_ADVANCE(data);
  *total += Twice_call(*data);
}

static int main_lambda_call(const main_lambda *self, int x) {
  return x + self->table[1];
}

// apply<lambda_30>
__kernel void apply_main_lambda(__global int *data, main_lambda change_argument, __global int *total
                                CUTOCL_OFFSET(data)) {
  CUTOCL_ADVANCE(data);
  main_lambda change = change_argument;
  *total += main_lambda_call(&change, *data);
}

// operator()<int>
static int main_lambda_2_call_int(const main_lambda_2 self, int x) {
  return x * self.three;
}

// apply<lambda_31>
__kernel void apply_main_lambda_2(__global int *data, main_lambda_2 change, __global int *total
                                  CUTOCL_OFFSET(data)) {
  CUTOCL_ADVANCE(data);
  *total += main_lambda_2_call_int(change, *data);
}
