// mma.sync in each shape and type. The operands are small whole numbers, so every sum is exact.
// flags: -arch=sm_90
// also on: pocl7
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

enum Type { f16, bf16, tf32, f32, f64, e4m3, e5m2, bits, large };

// Register `position` of this thread's operands.
__device__ unsigned long long made(Type type, unsigned position) {
  unsigned x = (threadIdx.x * 16 + position + 1) * 2654435761u;
  x = (x ^ x >> 15) * 2246822519u;
  x ^= x >> 13;
  const float low = int(x % 7) - 3, high = int(x / 7 % 7) - 3;
  switch (type) {
  case f16: return __half_as_ushort(low) | unsigned(__half_as_ushort(high)) << 16;
  case bf16: return __bfloat16_as_ushort(low) | unsigned(__bfloat16_as_ushort(high)) << 16;
  case tf32: return __float_as_uint(low + 4) | x >> 19;  // with bits that must be ignored
  case f32: return __float_as_uint(low);
  case f64: return __double_as_longlong(low);
  case e4m3: return (x & 0x8c8c8c8c) | 0x30303030;
  case e5m2: return (x & 0x82828282) | 0x40404040;
  case large: return x % 2 ? 0x7fffffff - x % 1000 : 0x80000000 + x % 1000;
  default: return x;
  }
}

// D is %0 to %3, which start as C; A is %4 to %11, and B is %12 to %15.
#define MMA(Word, r, name, a_type, b_type, c_type, registers)                                      \
  {                                                                                                \
    Word a[8], b[4], d[4];                                                                         \
    for (int i = 0; i < 8; ++i) a[i] = made(a_type, i);                                            \
    for (int i = 0; i < 4; ++i) b[i] = made(b_type, 8 + i), d[i] = made(c_type, 12 + i);           \
    asm volatile("mma.sync.aligned." name " " registers ";"                                        \
                 : "+" r(d[0]), "+" r(d[1]), "+" r(d[2]), "+" r(d[3])                              \
                 : r(a[0]), r(a[1]), r(a[2]), r(a[3]), r(a[4]), r(a[5]), r(a[6]), r(a[7]),         \
                   r(b[0]), r(b[1]), r(b[2]), r(b[3]));                                            \
    for (int i = 0; i < 4; ++i) out[i] = d[i];                                                     \
    out += 4 * blockDim.x;                                                                         \
  }
#define NAME(Word, r, name, ...) name,

#define REALS(X) \
  X(unsigned, "r", "m16n8k8.row.col.f32.f16.f16.f32", f16, f16, f32, \
    "{%0,%1,%2,%3}, {%4,%5}, {%12}, {%0,%1,%2,%3}") \
  X(unsigned, "r", "m16n8k8.row.col.f16.f16.f16.f16", f16, f16, f16, \
    "{%0,%1}, {%4,%5}, {%12}, {%0,%1}") \
  X(unsigned, "r", "m16n8k8.row.col.f32.bf16.bf16.f32", bf16, bf16, f32, \
    "{%0,%1,%2,%3}, {%4,%5}, {%12}, {%0,%1,%2,%3}") \
  X(unsigned, "r", "m16n8k4.row.col.f32.tf32.tf32.f32", tf32, tf32, f32, \
    "{%0,%1,%2,%3}, {%4,%5}, {%12}, {%0,%1,%2,%3}") \
  X(unsigned, "r", "m16n8k16.row.col.f32.f16.f16.f32", f16, f16, f32, \
    "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%12,%13}, {%0,%1,%2,%3}") \
  X(unsigned, "r", "m16n8k16.row.col.f16.f16.f16.f16", f16, f16, f16, \
    "{%0,%1}, {%4,%5,%6,%7}, {%12,%13}, {%0,%1}") \
  X(unsigned, "r", "m16n8k16.row.col.f32.bf16.bf16.f32", bf16, bf16, f32, \
    "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%12,%13}, {%0,%1,%2,%3}") \
  X(unsigned, "r", "m16n8k8.row.col.f32.tf32.tf32.f32", tf32, tf32, f32, \
    "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%12,%13}, {%0,%1,%2,%3}") \
  X(unsigned, "r", "m16n8k32.row.col.f32.e4m3.e5m2.f32", e4m3, e5m2, f32, \
    "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%12,%13}, {%0,%1,%2,%3}")

#define INTEGERS(X) \
  X(unsigned, "r", "m8n8k16.row.col.s32.s8.s8.s32", bits, bits, bits, \
    "{%0,%1}, {%4}, {%12}, {%0,%1}") \
  X(unsigned, "r", "m16n8k16.row.col.s32.u8.s8.s32", bits, bits, large, \
    "{%0,%1,%2,%3}, {%4,%5}, {%12}, {%0,%1,%2,%3}") \
  X(unsigned, "r", "m16n8k32.row.col.satfinite.s32.s8.u8.s32", bits, bits, large, \
    "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%12,%13}, {%0,%1,%2,%3}") \
  X(unsigned, "r", "m8n8k32.row.col.s32.u4.u4.s32", bits, bits, bits, \
    "{%0,%1}, {%4}, {%12}, {%0,%1}") \
  X(unsigned, "r", "m16n8k64.row.col.s32.s4.u4.s32", bits, bits, bits, \
    "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%12,%13}, {%0,%1,%2,%3}") \
  X(unsigned, "r", "m8n8k128.row.col.s32.b1.b1.s32.xor.popc", bits, bits, bits, \
    "{%0,%1}, {%4}, {%12}, {%0,%1}") \
  X(unsigned, "r", "m16n8k256.row.col.s32.b1.b1.s32.and.popc", bits, bits, bits, \
    "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%12,%13}, {%0,%1,%2,%3}")

#define DOUBLES(X) \
  X(unsigned long long, "l", "m8n8k4.row.col.f64.f64.f64.f64", f64, f64, f64, \
    "{%0,%1}, {%4}, {%12}, {%0,%1}") \
  X(unsigned long long, "l", "m16n8k4.row.col.f64.f64.f64.f64", f64, f64, f64, \
    "{%0,%1,%2,%3}, {%4,%5}, {%12}, {%0,%1,%2,%3}") \
  X(unsigned long long, "l", "m16n8k8.row.col.f64.f64.f64.f64", f64, f64, f64, \
    "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%12,%13}, {%0,%1,%2,%3}") \
  X(unsigned long long, "l", "m16n8k16.row.col.f64.f64.f64.f64", f64, f64, f64, \
    "{%0,%1,%2,%3}, {%4,%5,%6,%7,%8,%9,%10,%11}, {%12,%13,%14,%15}, {%0,%1,%2,%3}")

#define CHECK(kernel, LIST)                                                                        \
  __global__ void kernel(unsigned long long *out) {                                                \
    out += 4 * threadIdx.x;                                                                        \
    if (threadIdx.x / 32 != 1) {                                                                   \
      LIST(MMA)                                                                                    \
    }                                                                                              \
  }                                                                                                \
  const char *const kernel##_names[] = {LIST(NAME)};

CHECK(reals, REALS)
CHECK(integers, INTEGERS)
CHECK(doubles, DOUBLES)

template <int Count> void run(void (*kernel)(unsigned long long *), const char *const (&names)[Count]) {
  constexpr int threads = 96;
  unsigned long long *out;
  cudaMallocManaged(&out, Count * threads * 4 * sizeof *out);
  cudaMemset(out, 0, Count * threads * 4 * sizeof *out);
  kernel<<<1, threads>>>(out);
  cudaDeviceSynchronize();
  for (const char *name : names) {
    unsigned long long hash = 0;
    for (int i = 0; i < threads * 4; ++i) hash = (hash ^ hash >> 29) * 1000003 + *out++;
    printf("%s %016llx\n", name, hash);
  }
}

int main() {
  run(reals, reals_names);
  run(integers, integers_names);
  run(doubles, doubles_names);
}
