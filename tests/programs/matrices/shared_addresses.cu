// PTX that reaches shared memory through addresses of 32 bits: tiles, copies, loads and atomics.
// flags: -arch=sm_90
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

constexpr int threads = 64, results = 24;

__device__ unsigned number(const void *p) { return __cvta_generic_to_shared(p); }

__global__ void tiles(const unsigned *in, unsigned *out) {
  __shared__ __align__(128) unsigned first[threads * 4];
  extern __shared__ __align__(128) unsigned second[];
  const int t = threadIdx.x, mine = t / 32 * 128;
  unsigned *r = out + t * results;
  for (int i = 0; i < 4; ++i) first[4 * t + i] = in[4 * t + i], second[4 * t + i] = 0;
  __syncthreads();
  const unsigned row = number(first + 4 * t) ^ (t & 8) << 1, there = number(second + mine) + 16 * (t * 5 % 32);
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(r[0]) : "r"(row));
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared::cta.b16 {%0,%1}, [%2];" : "=r"(r[1]), "=r"(r[2]) : "r"(row));
  asm volatile("ldmatrix.sync.aligned.x4.m8n8.b16 {%0,%1,%2,%3}, [%4+16];"
               : "=r"(r[3]), "=r"(r[4]), "=r"(r[5]), "=r"(r[6]) : "l"(first + t % 31 * 4));
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(r[7]) : "r"(in[t]));
  asm volatile("stmatrix.sync.aligned.m8n8.x4.trans.shared.b16 [%0], {%1,%2,%3,%4};"
               : : "r"(there), "r"(r[3]), "r"(r[4]), "r"(r[5]), "r"(r[6]) : "memory");
  __syncwarp();
  asm volatile("stmatrix.sync.aligned.m8n8.x1.shared.b16 [%0], {%1};" : : "r"(there), "r"(t) : "memory");
  __syncthreads();
  for (int i = 0; i < 4; ++i) r[8 + i] = second[4 * (threads - 1 - t) + i];
}

__global__ void copies(const unsigned *in, unsigned *out) {
  __shared__ __align__(16) unsigned stage[threads][16];
  const int t = threadIdx.x;
  for (unsigned &word : stage[t]) word = ~0u;
  const unsigned to = number(stage[t]);
  const unsigned *from = in + 4 * t;
  unsigned long long policy;
  asm("createpolicy.fractional.L2::evict_last.b64 %0, 1.0;" : "=l"(policy));
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" : : "r"(to), "l"(from) : "memory");
  asm volatile("cp.async.ca.shared::cta.global.L2::128B [%0+8], [%1+8], %2;" : : "r"(to), "l"(from), "n"(8) : "memory");
  asm volatile("cp.async.cg.shared.global [%0+16], [%1], 16, %2;" : : "r"(to), "l"(from), "r"(t % 17) : "memory");
  asm volatile("{ .reg .pred p; setp.ne.b32 p, %2, 0; cp.async.cg.shared.global [%0+32], [%1], 16, p; }"
               : : "r"(to), "l"(__cvta_generic_to_global(from)), "r"(t % 2) : "memory");
  asm volatile("{ .reg .pred p; setp.ne.b32 p, %2, 0; @p cp.async.cg.shared.global.L2::cache_hint [%0], [%1], 16, %3; }"
               : : "l"(__cvta_generic_to_shared(stage[t] + 12)), "l"(from), "r"(t % 3), "l"(policy) : "memory");
  asm volatile("cp.async.commit_group; cp.async.wait_group %0; cp.async.wait_all;" : : "n"(1) : "memory");
  __syncthreads();
  for (int i = 0; i < 16; ++i) out[t * results + i] = stage[threads - 1 - t][i];
}

struct Holder { const unsigned *pointer; };

__global__ void accesses(const unsigned *in, unsigned *out) {
  __shared__ float reals[threads];
  __shared__ unsigned counts[4];
  __shared__ Holder holders[threads];
  const int t = threadIdx.x;
  unsigned *r = out + t * results;
  reals[t] = t, counts[t % 4] = 0, holders[t] = {t % 2 ? in + t : counts};
  __syncthreads();
  asm volatile("red.shared.add.u32 [%0], %1;" : : "r"(number(counts)), "r"(t) : "memory");
  asm volatile("atom.shared.max.u32 _, [%0+4], %1;" : : "r"(number(counts)), "r"(in[t]) : "memory");
  asm volatile("red.shared.add.noftz.f16x2 [%0], %1;" : : "r"(number(counts + 2)), "r"(0x3c004000) : "memory");
  asm volatile("atom.shared.exch.b32 %0, [%1], %2;" : "=r"(r[0]) : "r"(number(reals + t)), "r"(in[t] >> 4) : "memory");
  __syncthreads();
  r[1] = counts[t % 4];
  r[2] = __float_as_uint(reals[threads - 1 - t]);
  asm volatile("ld.volatile.shared.s8 %0, [%1+-3];" : "=r"(r[3]) : "r"(number(reals + t) + 4));
  asm volatile("{ .reg .u64 a; cvt.u64.u32 a, %1; cvta.shared.u64 a, a; ld.u32 %0, [a]; }" : "=r"(r[4]) : "r"(number(counts)));
  r[5] = *(const unsigned *)__cvta_shared_to_generic(number(counts) + 4);
  r[6] = *((const Holder *)__cvta_shared_to_generic(number(holders + 1 + t % 2)))->pointer;
  asm("{ .reg .pred p; isspacep.shared p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r[7]) : "l"(holders[t].pointer));
}

int main() {
  unsigned *in, *out;
  cudaMallocManaged(&in, 4 * threads * sizeof *in);
  cudaMallocManaged(&out, results * threads * sizeof *out);
  for (unsigned i = 0; i < 4 * threads; ++i) in[i] = (i + 1) * 2654435761u;
  const struct { void (*kernel)(const unsigned *, unsigned *); int count; } runs[] = {{tiles, 12}, {copies, 16}, {accesses, 8}};
  for (const auto &run : runs) {
    run.kernel<<<1, threads, 16 * threads>>>(in, out);
    printf("%s", cudaGetErrorName(cudaDeviceSynchronize()));
    for (int i = 0; i < run.count; ++i) {
      unsigned hash = 0;
      for (int t = 0; t < threads; ++t) hash = (hash ^ hash >> 15) * 1000003 + out[t * results + i];
      printf(" %08x", hash);
    }
    printf("\n");
  }
}
