// 1024-thread blocks step a ring automaton; each thread keeps four cells in an array across the barriers.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
#include <vector>
constexpr int T = 1024, K = 4, N = T * K, Steps = 12;
__host__ __device__ unsigned rule(unsigned l, unsigned c, unsigned r) { return (l ^ (c * 5)) + (r >> 1); }

__global__ void __launch_bounds__(T) evolve(unsigned *cells, int steps) {
  __shared__ unsigned first[T], last[T];
  int t = threadIdx.x;
  unsigned own[K], *mine = cells + blockIdx.x * N + t * K;
  for (int k = 0; k < K; ++k) own[k] = mine[k];
  for (int s = 0; s < steps; ++s) {
    first[t] = own[0], last[t] = own[K - 1];
    __syncthreads();
    unsigned left = last[(t + T - 1) % T], right = first[(t + 1) % T];
    __syncthreads();
    for (int k = 0; k < K; ++k) {
      unsigned old = own[k];
      own[k] = rule(left, old, k + 1 < K ? own[k + 1] : right);
      left = old;
    }
  }
  for (int k = 0; k < K; ++k) mine[k] = own[k];
}

int main() {
  std::vector<unsigned> h(3 * N), got(3 * N);
  for (unsigned i = 0; i < 3 * N; ++i) h[i] = i * 2654435761u >> 9;
  unsigned *d, sum = 0, bad = 0;
  cudaMalloc(&d, 12 * N);
  cudaMemcpy(d, h.data(), 12 * N, cudaMemcpyHostToDevice);
  evolve<<<3, T>>>(d, Steps);
  cudaMemcpy(got.data(), d, 12 * N, cudaMemcpyDeviceToHost);
  for (int s = 0; s < Steps; ++s) {
    auto p = h;
    for (int i = 0; i < 3 * N; ++i) h[i] = rule(p[i / N * N + (i + N - 1) % N], p[i], p[i / N * N + (i + 1) % N]);
  }
  for (int i = 0; i < 3 * N; ++i) sum = sum * 31 + got[i], bad += got[i] != h[i];
  printf("checksum %u mismatches %u\n", sum, bad);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  return 0;
}
