// 64-bit add and max and double add run on shared and then global accounts; every sum is exact in any order.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: rusticl,no-doubles
#include <algorithm>
#include <cstdio>
using u64 = unsigned long long;
constexpr int A = 5, N = 3000;
struct Account { u64 total; long long peak; double balance; };
__host__ __device__ u64 amount(int i) { return (i + 1) * 0x9E3779B97F4A7C15ull >> 20; }

__device__ void post(Account *a, u64 total, long long peak, double balance) {
  atomicAdd(&a->total, total);
  atomicMax(&a->peak, peak);
  atomicAdd(&a->balance, balance);
}

__global__ void settle(Account *book) {
  __shared__ Account local[A];
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  if (t < A) local[t] = {};
  __syncthreads();
  if (i < N) post(&local[i % A], amount(i), (long long)amount(i) - (1ll << 43), (amount(i) >> 10) * 0.25);
  __syncthreads();
  if (t < A) post(&book[t], local[t].total, local[t].peak, local[t].balance);
}

int main() {
  Account h[A], want[A] = {}, *d;
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
  settle<<<(N + 127) / 128, 128>>>(d);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  for (int i = 0; i < N; ++i) {
    Account &w = want[i % A];
    w.total += amount(i), w.balance += (amount(i) >> 10) * 0.25;
    w.peak = std::max(w.peak, (long long)amount(i) - (1ll << 43));
  }
  for (int a = 0; a < A; ++a)
    printf("%llu %lld %.2f mismatches %d\n", h[a].total, h[a].peak, h[a].balance,
           (h[a].total != want[a].total) + (h[a].peak != want[a].peak) + (h[a].balance != want[a].balance));
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  return 0;
}
