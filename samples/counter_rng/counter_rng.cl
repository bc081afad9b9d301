// Philox-4x64-10 with Box-Muller: 64-bit constants above LLONG_MAX, __umul64hi, an anonymous
// union in a struct, structs returned by value, and sincosf writing into a vector's fields.
// expected from: nvcc 13.0 on an NVIDIA GPU

// Declarations for the support code, which is at the end.
#define CUTOCL_ASSERT_LAYOUT(T, size, alignment) \
  typedef char cutocl_layout_##T[sizeof(T) == size && __alignof__(T) == alignment ? 1 : -1]
#ifdef POCL_DEVICE_ADDRESS_BITS
static void cutocl_keep_loaded_values(void);
#endif
#ifdef CUTOCL_OFFSETS
#define known_answer cutocl_wrapped_known_answer
#define normals cutocl_wrapped_normals
#endif

typedef ulong u64;

typedef struct {
  u64 w[4];
} Words;
CUTOCL_ASSERT_LAYOUT(Words, 32, 8);

typedef union {
  Words block;
  uint halves[8];
} Generator_unnamed;

typedef struct __attribute__((may_alias)) {
  u64 key[2];
  Words counter;
  Generator_unnamed inner;
  int used;
} Generator;

static Words philox(Words x, u64 k0, u64 k1) {
  const u64 m0 = 0xD2E7470EE14C6C93UL;
  const u64 m1 = 14581110107779764567UL;
#pragma unroll
  for (int round = 0; round < 10; ++round) {
    x = (Words){{mul_hi(m1, x.w[2]) ^ x.w[1] ^ k0, m1 * x.w[2], mul_hi(m0, x.w[0]) ^ x.w[3] ^ k1,
                 m0 * x.w[0]}};
    k0 += 0x9E3779B97F4A7C15UL;
    k1 += 0xBB67AE8584CAA73BUL;
  }
  return x;
}

__kernel void known_answer(__global Words *out) {
  *out = philox((Words){0}, 0, 0);
}

static float uniform_(Generator *g) {
  if (g->used == 8) {
    g->inner.block = philox(g->counter, g->key[0], g->key[1]);
    ++g->counter.w[3];
    g->used = 0;
  }
  return ((g->inner.halves[g->used++] >> 8) + 1) / 16777216.0f;
}

__kernel void normals(__global float *out, int threads, int pairs, float mean, float deviation) {
#ifdef POCL_DEVICE_ADDRESS_BITS
  cutocl_keep_loaded_values();
#endif
  int id = get_global_id(0);
  if (id >= threads)
    return;
  Generator g = {{2026, (u64)id}};
  g.used = 8;
  for (int pair = 0; pair < pairs; ++pair) {
    float radius = deviation * sqrt(-2.f * log(uniform_(&g)));
    float2 unit;
    ((float *)&unit)[1] = sincos(6.2831853f * uniform_(&g), &((float *)&unit)[0]);
    out[2 * pair * threads + id] = mean + radius * unit.x;
    out[(2 * pair + 1) * threads + id] = mean + radius * unit.y;
  }
}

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
#endif

#ifdef CUTOCL_OFFSETS
#undef known_answer
__kernel void known_answer(__global Words *out CUTOCL_OFFSET(out)) {
  CUTOCL_ADVANCE(out);
  cutocl_wrapped_known_answer(out);
}

#undef normals
__kernel void normals(__global float *out, int threads, int pairs, float mean, float deviation
                      CUTOCL_OFFSET(out)) {
  CUTOCL_ADVANCE(out);
  cutocl_wrapped_normals(out, threads, pairs, mean, deviation);
}
#endif
