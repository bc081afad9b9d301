// The products with other layouts: a sparse first factor, and four of 8 by 8 in one warp. Also
// directed rounding of doubles.
// flags: -arch=sm_90
// needs: minutes
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

__device__ unsigned noise(unsigned position) {
  unsigned x = (threadIdx.x * 32 + position + 1) * 2654435761u;
  x = (x ^ x >> 15) * 2246822519u;
  return x ^ x >> 13;
}

// Only the bits in `free` vary, so that sums of reals are exact.
struct Numbers { unsigned free, fixed; };
#define HALVES {0x83008300, 0x3c003c00}
#define BFLOATS {0x80608060, 0x3f803f80}
#define FLOATS {0x80600000, 0x3f800000}
#define BYTES {~0u, 0}

// D is %0 to %7, which start as C; A is %8 to %11, B is %12 to %15, and %16 says where A's elements are.
#define PRODUCT(name, factors, sums, is_wide, registers)                                           \
  {                                                                                                \
    const Numbers f = factors, s = sums;                                                           \
    unsigned x[8], d[8], places = 0;                                                               \
    for (int i = 0; i < 8; ++i) {                                                                  \
      x[i] = noise(i) & f.free | f.fixed, d[i] = noise(8 + i) & s.free | s.fixed;                  \
      places = places << 4 | 0xdc98e4 >> noise(16 + i) % (is_wide ? 2 : 6) * 4 & 15;               \
    }                                                                                              \
    asm volatile("mma." name " " registers ";"                                                     \
                 : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3]), "+r"(d[4]), "+r"(d[5]),         \
                   "+r"(d[6]), "+r"(d[7])                                                          \
                 : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(x[4]), "r"(x[5]), "r"(x[6]),    \
                   "r"(x[7]), "r"(places));                                                        \
    for (int i = 0; i < 8; ++i) out[i] = d[i];                                                     \
    out += 8 * 32;                                                                                 \
  }

#define FOUR "{%0,%1,%2,%3}"
#define EIGHT "{%0,%1,%2,%3,%4,%5,%6,%7}"
#define SHORT FOUR ", {%8,%9}, {%12,%13}, " FOUR
#define LONG FOUR ", {%8,%9,%10,%11}, {%12,%13,%14,%15}, " FOUR

__global__ void sparse(unsigned *out) {
  out += 8 * threadIdx.x;
  PRODUCT("sp.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32", HALVES, FLOATS, false, SHORT ", %16, 2")
  PRODUCT("sp::ordered_metadata.sync.aligned.m16n8k32.row.col.f32.bf16.bf16.f32", BFLOATS, FLOATS, false, LONG ", %16, 1")
  PRODUCT("sp.sync.aligned.m16n8k16.row.col.f32.tf32.tf32.f32", FLOATS, FLOATS, true, LONG ", %16, 0")
  PRODUCT("sp.sync.aligned.m16n8k32.row.col.s32.s8.u8.s32", BYTES, BYTES, false, SHORT ", %16, 1")
  PRODUCT("sp.sync.aligned.m16n8k64.row.col.s32.s8.s8.s32", BYTES, BYTES, false, LONG ", %16, 0")
  PRODUCT("sp.sync.aligned.m16n8k64.row.col.s32.s4.s4.s32", BYTES, BYTES, false, SHORT ", %16, 0")
}

__global__ void quad_pairs(unsigned *out) {
  out += 8 * threadIdx.x;
  PRODUCT("sync.aligned.m8n8k4.row.col.f32.f16.f16.f32", HALVES, FLOATS, false, EIGHT ", {%8,%9}, {%12,%13}, " EIGHT)
  PRODUCT("sync.aligned.m8n8k4.col.row.f16.f16.f16.f16", HALVES, HALVES, false, SHORT)
  PRODUCT("sync.aligned.m8n8k4.row.row.f32.f16.f16.f16", HALVES, HALVES, false, EIGHT ", {%8,%9}, {%12,%13}, " FOUR)
}

__global__ void directed(unsigned *out) {
  double *d = (double *)out + 4 * threadIdx.x;
  const double a = 1.0 / int(noise(0)), b = 1.0 / int(noise(1));
  asm("mma.sync.aligned.m8n8k4.row.col.rz.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%4,%4};" : "=d"(d[0]), "=d"(d[1]) : "d"(a), "d"(b), "d"(a * b));
  asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64.rp {%0,%1}, {%2}, {%3}, {%4,%4};" : "=d"(d[2]), "=d"(d[3]) : "d"(a), "d"(b), "d"(a * b));
}

int main() {
  unsigned *out;
  cudaMallocManaged(&out, 6 * 256 * sizeof *out);
  const struct { void (*kernel)(unsigned *); int count; } runs[] = {{sparse, 6}, {quad_pairs, 3}, {directed, 1}};
  for (const auto &run : runs) {
    run.kernel<<<1, 32>>>(out);
    cudaDeviceSynchronize();
    for (int i = 0; i < run.count; ++i) {
      unsigned hash = 0;
      for (int j = 0; j < 256; ++j) hash = (hash ^ hash >> 15) * 1000003 + out[i * 256 + j];
      printf("%08x\n", hash);
    }
  }
}
