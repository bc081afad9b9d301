// Conjugate gradients in one cooperative launch, with three grid barriers in each step: on a small
// grid, where the barriers are the cost, and on a large one, where the memory is.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include "../bench.h"

namespace cg = cooperative_groups;

constexpr int kSteps = 100, kThreads = 256;
constexpr float kDiagonal = 4.02f;

/// Row `i` of the five-point matrix of an n by n grid, times `v`.
__host__ __device__ float apply(const float *v, int i, int n) {
  const int x = i % n;
  return kDiagonal * v[i] - (x > 0 ? v[i - 1] : 0) - (x < n - 1 ? v[i + 1] : 0) -
         (i >= n ? v[i - n] : 0) - (i < n * n - n ? v[i + n] : 0);
}

/// `total` starts as 0.
__device__ float sum_over_grid(float value, float *total) {
  __shared__ float partial[kThreads / 32];
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  value = cg::reduce(warp, value, cg::plus<float>());
  if (warp.thread_rank() == 0)
    partial[warp.meta_group_rank()] = value;
  __syncthreads();
  if (threadIdx.x == 0) {
    for (int i = 1; i < kThreads / 32; ++i)
      value += partial[i];
    atomicAdd(total, value);
  }
  cg::this_grid().sync();
  return *total;
}

__global__ void solve(const float *b, float *x, float *r, float *p, float *q, float *sums, int n) {
  const cg::grid_group grid = cg::this_grid();
  const int first = grid.thread_rank(), stride = grid.size();
  float own = 0;
  for (int i = first; i < n * n; i += stride) {
    x[i] = 0;
    r[i] = p[i] = b[i];
    own += b[i] * b[i];
  }
  float residual = sum_over_grid(own, sums++);
  for (int step = 0; step < kSteps; ++step) {
    own = 0;
    for (int i = first; i < n * n; i += stride)
      own += p[i] * (q[i] = apply(p, i, n));
    const float alpha = residual / sum_over_grid(own, sums++);
    own = 0;
    for (int i = first; i < n * n; i += stride) {
      x[i] += alpha * p[i];
      r[i] -= alpha * q[i];
      own += r[i] * r[i];
    }
    const float previous = residual;
    residual = sum_over_grid(own, sums++);
    for (int i = first; i < n * n; i += stride)
      p[i] = r[i] + residual / previous * p[i];
    grid.sync();
  }
}

void measure(const char *name, int n) {
  const std::vector<float> source = bench::uniforms(n * n);
  bench::DeviceArray<float> b(source), x(n * n), r(n * n), p(n * n), q(n * n), sums(2 * kSteps + 1);
  int each = 0, multiprocessors = 0;
  CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, solve, kThreads, 0));
  CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  const unsigned blocks = min(each * multiprocessors, bench::blocks_for(n * n, kThreads));
  void *arguments[] = {&b.data, &x.data, &r.data, &p.data, &q.data, &sums.data, &n};
  bench::time("language", name, bench::size(10, 1), [&] {
    CHECK(cudaMemsetAsync(sums.data, 0, sums.bytes()));
    CHECK(cudaLaunchCooperativeKernel(solve, blocks, kThreads, arguments));
  });
  const std::vector<float> u = x.download();
  bench::sample(n * n, 5000,
                [&](size_t i) { bench::require_near(apply(u.data(), i, n), source[i], 1e-2); });
}

int main() {
  measure("cooperative_small", bench::size(180, 48));
  measure("cooperative_large", bench::size(2048, 256));
}
