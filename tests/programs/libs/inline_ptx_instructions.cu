// Inline PTX against the instructions' definitions, computed on the host bit by bit.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cmath>
#include <cstdio>
#include <cstring>

typedef unsigned long long u64;
const int kThreads = 64, kResults = 40;

// A carry chain that crosses functions, as big-integer libraries write it.
__device__ unsigned add_cc(unsigned a, unsigned b) {
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}
__device__ unsigned addc(unsigned a, unsigned b) {
  asm volatile("addc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}

__host__ __device__ unsigned input(unsigned t, unsigned k) {
  const unsigned edges[4] = {0, 0xffffffffu, 0x80000000u, 1};
  return t < 16 ? edges[k ? t / 4 : t % 4] : (t + k) * (k ? 0x85ebca6bu : 0x9e3779b9u);
}

__global__ void compute(unsigned *out, const uint4 *table, unsigned *total) {
  const unsigned t = threadIdx.x, a = input(t, 0), b = input(t, 1);
  const float x = (int)(a >> 20) * 0.25f - 300;
  unsigned *r = out + t * kResults;
  asm("bfe.u32 %0, %1, %2, %3;" : "=r"(r[0]) : "r"(a), "r"(t % 37), "r"(b % 40));
  asm("bfe.s32 %0, %1, %2, %3;" : "=r"(r[1]) : "r"(a), "r"(t % 37), "r"(b % 40));
  asm("bfi.b32 %0, %1, %2, %3, %4;" : "=r"(r[2]) : "r"(a), "r"(b), "r"(t % 37), "r"(b % 40));
  asm("bfind.u32 %0, %1;" : "=r"(r[3]) : "r"(a >> t % 32));
  asm("bfind.s32 %0, %1;" : "=r"(r[4]) : "r"((int)a >> t % 32));
  asm("lop3.b32 %0, %1, %2, %3, 0xca;" : "=r"(r[5]) : "r"(a), "r"(b), "r"(t));
  asm("prmt.b32 %0, %1, %2, %3;" : "=r"(r[6]) : "r"(a), "r"(b), "r"(a * 77));
  asm("shl.b32 %0, %1, %2;" : "=r"(r[7]) : "r"(a), "r"(t));
  asm("shf.l.wrap.b32 %0, %1, %2, %3;" : "=r"(r[8]) : "r"(a), "r"(b), "r"(t));
  r[9] = add_cc(a, b);
  r[10] = addc(t, 0);
  asm("sub.cc.u32 %0, %2, %3; subc.u32 %1, %4, 0;" : "=r"(r[11]), "=r"(r[12]) : "r"(a), "r"(b), "r"(t));
  asm("mad.lo.cc.u32 %0, %2, %3, %2; madc.hi.u32 %1, %2, %3, 0;"
      : "=r"(r[13]), "=r"(r[14]) : "r"(a), "r"(b));
  asm("{ .reg .s64 p; mul.wide.s32 p, %2, %3; mov.b64 {%0, %1}, p; }"
      : "=r"(r[15]), "=r"(r[16]) : "r"(a), "r"(b));
  asm("{ .reg .pred p, q; setp.lt.s32 p|q, %1, %2; selp.u32 %0, 7, 9, p; @!q add.u32 %0, %0, 100; }"
      : "=r"(r[17]) : "r"(a), "r"(b));
  unsigned first = a, second = b;
  asm("mov.b32 %0, %3; mov.b32 %1, %2;" : "=r"(first), "=r"(second) : "r"(first), "r"(second));
  r[18] = first;
  r[19] = second;
  asm("cvt.rni.s32.f32 %0, %1;" : "=r"(r[20]) : "f"(x));
  asm("cvt.rmi.sat.u8.f32 %0, %1;" : "=r"(r[21]) : "f"(x));
  asm("{ .reg .f32 y; fma.rn.f32 y, %1, 0f40400000, -1.5; mov.b32 %0, y; }" : "=r"(r[22]) : "f"(x));
  asm("ld.global.nc.v4.u32 {%0, %1, _, _}, [%2+16];" : "=r"(r[23]), "=r"(r[24]) : "l"(table));
  asm volatile("ld.cg.s8 %0, [%1];" : "=r"(r[25]) : "l"(table + t % 2));
  asm volatile("st.volatile.u32 [%0], %1;" ::"l"(r + 26), "r"(a) : "memory");
  asm volatile("red.global.add.u32 [%0], %1;" ::"l"(total), "r"(t) : "memory");
  asm volatile("{ .reg .u32 v; .reg .pred p; shfl.sync.up.b32 v|p, %1, 3, 0x1000, -1;"
               "@p add.u32 v, v, %1; mov.u32 %0, v; }" : "=r"(r[27]) : "r"(a));
  asm volatile("shfl.sync.down.b32 %0, %1, 5, 20, -1;" : "=r"(r[28]) : "r"(a));
  asm volatile("shfl.sync.bfly.b32 %0, %1, 9, 31, -1;" : "=r"(r[29]) : "r"(a));
  asm volatile("shfl.sync.idx.b32 %0, %1, 2, 0x181f, -1;" : "=r"(r[30]) : "r"(a));
  asm volatile("{ .reg .pred p; setp.gt.u32 p, %1, %2; vote.sync.ballot.b32 %0, p, -1; }"
               : "=r"(r[31]) : "r"(a), "r"(b));
  asm volatile("bar.sync 0;");
  asm("mov.u32 %0, %%lanemask_le;" : "=r"(r[32]));
  asm("mov.u32 %0, %tid.x;" : "=r"(r[33]));
  asm("{ .reg .u32 n; .reg .pred p; mov.u32 n, %1; mov.u32 %0, 0;\n"
      "again: add.u32 %0, %0, n; sub.u32 n, n, 1; setp.gt.s32 p, n, 0; @p bra again; }"
      : "=r"(r[34]) : "r"(t));
  asm("vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r[35]) : "r"(a), "r"(b), "r"(t));
  asm("vshr.u32.u32.u32.clamp.add %0, %1, %2, %3;" : "=r"(r[36]) : "r"(a), "r"(t), "r"(b));
  asm("add.sat.s32 %0, %1, %2;" : "=r"(r[37]) : "r"(a), "r"(b));
  unsigned short half;
  asm("mul.lo.u16 %0, %1, %2;" : "=h"(half) : "h"((unsigned short)a), "h"((unsigned short)b));
  r[38] = half;
  asm("popc.b64 %0, %1;" : "=r"(r[39]) : "l"((u64)a << 32 | b));
}

unsigned bit(u64 word, unsigned i) { return i < 64 ? word >> i & 1 : 0; }

void expect(unsigned t, const unsigned *table, unsigned *r) {
  const unsigned a = input(t, 0), b = input(t, 1), start = t % 37, length = b % 40;
  const unsigned lane = t % 32, last = start + length - 1;
  const float x = (int)(a >> 20) * 0.25f - 300, y = x * 3 - 1.5f;
  const u64 both = (u64)b << 32 | a;
  const int signed_word = (int)a >> lane;
  memset(r, 0, kResults * sizeof *r);
  r[3] = r[4] = ~0u;
  for (unsigned i = 0; i < 32; ++i) {
    const bool inside = i < length && start + i < 32;
    r[0] |= (inside ? bit(a, start + i) : 0) << i;
    r[1] |= (inside ? bit(a, start + i) : length ? bit(a, last < 31 ? last : 31) : 0) << i;
    r[2] |= (i >= start && i < start + length ? bit(a, i - start) : bit(b, i)) << i;
    r[3] = bit(a >> lane, i) ? i : r[3];
    r[4] = bit((unsigned)signed_word, i) != (signed_word < 0) ? i : r[4];
    r[5] |= (bit(a, i) ? bit(b, i) : bit(t, i)) << i;
    const unsigned nibble = a * 77 >> i / 8 * 4 & 15;
    r[6] |= bit(both, nibble % 8 * 8 + (nibble & 8 ? 7 : i % 8)) << i;
    r[31] |= unsigned(input(t - lane + i, 0) > input(t - lane + i, 1)) << i;
    r[32] |= unsigned(i <= lane) << i;
    r[35] += i % 8 ? 0 : abs(int(a >> i & 255) - int(b >> i & 255));
    r[39] += bit(a, i) + bit(b, i);
  }
  r[7] = (u64)a << t;
  r[8] = both << lane >> 32;
  const u64 wide[] = {((u64)t << 32 | a) + b, ((u64)t << 32 | a) - b, (u64)a * b + a,
                      (u64)((long long)(int)a * (int)b)};
  memcpy(r + 9, wide, sizeof wide);
  r[17] = (int)a < (int)b ? 107 : 9;
  r[18] = b;
  r[19] = a;
  r[20] = (int)rintf(x);
  r[21] = fminf(fmaxf(floorf(x), 0), 255);
  memcpy(r + 22, &y, sizeof y);
  r[23] = table[4];
  r[24] = table[5];
  r[25] = (signed char)table[t % 2 * 4];
  r[26] = a;
  r[27] = lane % 16 >= 3 ? a + input(t - 3, 0) : a;
  r[28] = lane + 5 <= 20 ? input(t + 5, 0) : a;
  r[29] = input(t ^ 9, 0);
  r[30] = input(t / 8 * 8 + 2, 0);
  r[33] = t;
  r[34] = t * (t + 1) / 2;
  r[35] += t;
  r[36] = ((u64)a >> t) + b;
  r[37] = (int)fmin(fmax((double)(int)a + (int)b, -2147483648.0), 2147483647.0);
  r[38] = (a * b) & 0xffff;
}

int main() {
  const unsigned table[8] = {0x1f0, 2, 3, 4, 0x170, 6, 7, 8};
  unsigned out[kThreads * kResults + 1] = {}, *device_out, expected[kResults];
  uint4 *device_table;
  cudaMalloc(&device_out, sizeof out);
  cudaMalloc(&device_table, sizeof table);
  cudaMemset(device_out, 0, sizeof out);
  cudaMemcpy(device_table, table, sizeof table, cudaMemcpyHostToDevice);
  compute<<<1, kThreads>>>(device_out, device_table, device_out + kThreads * kResults);
  cudaMemcpy(out, device_out, sizeof out, cudaMemcpyDeviceToHost);
  int wrong = 0;
  for (unsigned t = 0; t < kThreads; ++t) {
    expect(t, table, expected);
    for (int k = 0; k < kResults; ++k)
      if (out[t * kResults + k] != expected[k] && ++wrong < 20)
        printf("thread %u result %d: %x, not %x\n", t, k, out[t * kResults + k], expected[k]);
  }
  printf("%d wrong, total %u\n", wrong, out[kThreads * kResults]);
}
