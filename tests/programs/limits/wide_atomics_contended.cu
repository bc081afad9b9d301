// Two kernels in two streams contend for the same 64-bit words, with every kind of atomic.
// expected from: arithmetic, which the program does on the host
// also on: no-atomics64 rusticl
#include <algorithm>
#include <cstdio>
#include <vector>
using u64 = unsigned long long;
constexpr int Blocks = 64, Threads = 64, N = 2 * Blocks * Threads;
constexpr u64 Step = 0xfffffff1;  // so that nearly every addition carries
struct Words { u64 next, swapped, exchanged, gone, any, all, odd, most; long long least; };
__host__ __device__ u64 mixed(int i) { return (i + 1) * 0x9E3779B97F4A7C15ull; }

__device__ void contend(Words *w, int i, int *tickets) {
  atomicAdd(&tickets[atomicAdd(&w->next, Step) / Step], 1);
  u64 seen = 0, assumed;
  do seen = atomicCAS(&w->swapped, assumed = seen, seen + Step);
  while (seen != assumed);
  atomicAdd(&w->gone, atomicExch(&w->exchanged, mixed(i)));
  atomicOr(&w->any, 1ull << i % 61);
  atomicAnd(&w->all, ~(1ull << i % 59));
  atomicXor(&w->odd, mixed(i));
  atomicMax(&w->most, mixed(i));
  atomicMin(&w->least, (long long)mixed(i));
}

__global__ void first(Words *w, int *tickets) { contend(w, blockIdx.x * Threads + threadIdx.x, tickets); }
__global__ void second(int *tickets, Words *w) { contend(w, N - 1 - blockIdx.x * Threads - threadIdx.x, tickets); }

int main() {
  Words got = {}, want = {}, *w;
  got.all = want.all = ~0ull;
  int *tickets;
  cudaMalloc(&w, sizeof got);
  cudaMalloc(&tickets, N * sizeof(int));
  cudaMemcpy(w, &got, sizeof got, cudaMemcpyHostToDevice);
  cudaMemset(tickets, 0, N * sizeof(int));
  cudaStream_t streams[2];
  for (cudaStream_t &stream : streams) cudaStreamCreate(&stream);
  first<<<Blocks, Threads, 0, streams[0]>>>(w, tickets);
  second<<<Blocks, Threads, 0, streams[1]>>>(tickets, w);
  std::vector<int> counts(N);
  cudaMemcpy(&got, w, sizeof got, cudaMemcpyDeviceToHost);
  cudaMemcpy(counts.data(), tickets, N * sizeof(int), cudaMemcpyDeviceToHost);
  for (int i = 0; i < N; ++i) {
    want.gone += mixed(i), want.odd ^= mixed(i);
    want.any |= 1ull << i % 61, want.all &= ~(1ull << i % 59);
    want.most = std::max(want.most, mixed(i)), want.least = std::min(want.least, (long long)mixed(i));
  }
  printf("add %d %d, swap %d, exchange %d\n", got.next == N * Step,
         std::count(counts.begin(), counts.end(), 1) == N, got.swapped == N * Step,
         got.gone + got.exchanged == want.gone);
  printf("or %d, and %d, xor %d, max %d, min %d, %s\n", got.any == want.any, got.all == want.all,
         got.odd == want.odd, got.most == want.most, got.least == want.least,
         cudaGetErrorName(cudaGetLastError()));
}
