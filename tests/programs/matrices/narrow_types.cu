// PTX's conversions to and from narrow types, and its arithmetic on reals of 16 bits, on edge cases
// and random bits. Give any argument to print each result.
// flags: -arch=sm_90
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

// The operands are the words %1 to %3, their low halves a, b and c, and the double d. The result
// is the word %0, or the half h.
#define INSTRUCTIONS(X)                                                                            \
  X("cvt.rn.f16x2.f32 %0, %1, %2") \
  X("cvt.rz.relu.f16x2.f32 %0, %1, %2") \
  X("cvt.rn.satfinite.f16x2.f32 %0, %1, %2") \
  X("cvt.rn.relu.satfinite.bf16x2.f32 %0, %1, %2") \
  X("cvt.rz.bf16x2.f32 %0, %1, %2") \
  X("cvt.rm.f16.f32 h, %1") \
  X("cvt.rp.bf16.f32 h, %1") \
  X("cvt.rn.sat.f16.f32 h, %1") \
  X("cvt.rn.f16.f64 h, d") \
  X("cvt.rn.bf16.s32 h, %1") \
  X("cvt.rz.f16.u16 h, a") \
  X("cvt.rni.f16.f16 h, a") \
  X("cvt.rn.bf16.f16 h, a") \
  X("cvt.rzi.s32.f16 %0, a") \
  X("cvt.f32.bf16 %0, a") \
  X("cvt.rna.tf32.f32 %0, %1") \
  X("cvt.rna.satfinite.tf32.f32 %0, %1") \
  X("cvt.rn.tf32.f32 %0, %1") \
  X("cvt.rz.relu.tf32.f32 %0, %1") \
  X("cvt.rn.satfinite.e4m3x2.f32 h, %1, %2") \
  X("cvt.rn.satfinite.relu.e5m2x2.f16x2 h, %1") \
  X("cvt.rn.f16x2.e4m3x2 %0, a") \
  X("cvt.rn.relu.f16x2.e5m2x2 %0, a") \
  X("cvt.pack.sat.s16.s32 %0, %1, %2") \
  X("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %3") \
  X("cvt.pack.sat.s4.s32.b32 %0, %1, %2, %3") \
  X("cvt.pack.sat.u2.s32.b32 %0, %1, %2, %3") \
  X("add.f16x2 %0, %1, %2") \
  X("sub.rn.ftz.f16 h, a, b") \
  X("mul.sat.f16x2 %0, %1, %2") \
  X("fma.rn.relu.f16x2 %0, %1, %2, %3") \
  X("fma.rn.bf16x2 %0, %1, %2, %3") \
  X("mul.bf16 h, a, b") \
  X("neg.f16x2 %0, %1") \
  X("abs.bf16x2 %0, %1") \
  X("min.f16x2 %0, %1, %2") \
  X("max.NaN.bf16x2 %0, %1, %2") \
  X("max.xorsign.abs.f16x2 %0, %1, %2") \
  X("set.ltu.f16x2.f16x2 %0, %1, %2") \
  X("set.ge.u32.bf16x2 %0, %1, %2") \
  X("setp.ne.f16 p, a, b; selp.u32 %0, 1, 0, p") \
  X("setp.gt.f16x2 p|q, %1, %2; @p mov.b32 %0, 1; @q mov.b16 h, 2")

#define RUN(text)                                                                                  \
  asm("{ .reg .b16 a, b, c, h; .reg .b32 w; .reg .f64 d; .reg .pred p, q;"                         \
      "mov.b32 {a, _}, %1; mov.b32 {b, _}, %2; mov.b32 {c, _}, %3; mov.b64 d, %4;"                 \
      "mov.b16 h, 0; mov.b32 %0, 0;" text "; cvt.u32.u16 w, h; or.b32 %0, %0, w; }"                \
      : "=&r"(result) : "r"(x), "r"(y), "r"(z), "l"(wide));                                        \
  out[at] = result, at += count;
#define NAME(text) text,

constexpr int count = 1024;
const char *const names[] = {INSTRUCTIONS(NAME)};

__global__ void apply(const unsigned *in, unsigned *out) {
  int at = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned x = in[at], y = in[(at * 7 + at / 32) % count], z = in[count - 1 - at];
  // Just above a tie between two halves, by less than a float can tell.
  const unsigned long long wide = (0x3f00000000000000 + (1ull * x << 25) >> 41 << 41) + at % 2;
  unsigned result;
  INSTRUCTIONS(RUN)
}

int main(int argc, char **) {
  const unsigned edges[] = {0, 0x80000000, 0x00008000, 0x7f800000, 0xff800000, 0x7fc00000, 0x7f7fffff,
                            0xff7fffff, 0x477ff000, 0xc77fe000, 0x3f801000, 0x3f803000, 0x3f808000,
                            0x33000000, 0xb3000001, 0x7c00fc00, 0x7e003c00, 0x00018001, 0x7bfffbff,
                            0x3c003800, 1, 3, 200, -3u, -200u, 0x01010001};
  constexpr int kinds = sizeof names / sizeof *names, edge_count = sizeof edges / sizeof *edges;
  unsigned *in, *out, state = 1;
  cudaMallocManaged(&in, count * sizeof *in);
  cudaMallocManaged(&out, kinds * count * sizeof *out);
  for (int i = 0; i < count; ++i) {
    state = state * 1664525 + 1013904223;
    const unsigned bits = state ^ state >> 16;
    in[i] = i % 2 ? edges[bits % edge_count] : (bits & 0x8fff8fff) + 0x38003800;
  }
  apply<<<count / 128, 128>>>(in, out);
  cudaDeviceSynchronize();
  for (const char *name : names) {
    unsigned hash = 0;
    for (int i = 0; i < count; ++i, ++out) {
      hash = (hash ^ hash >> 15) * 1000003 + *out;
      if (argc > 1) printf("%s: %08x %08x gives %08x\n", name, in[i], in[(i * 7 + i / 32) % count], *out);
    }
    printf("%s: %08x\n", name, hash);
  }
}
