// libcu++: containers and function objects, atomic objects, and copies behind barriers and pipelines.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cooperative_groups.h>
#include <cstdio>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/pipeline>
#include <cuda/std/array>
#include <cuda/std/cstdint>
#include <cuda/std/limits>
#include <cuda/std/optional>
#include <cuda/std/tuple>

constexpr int kThreads = 64;

struct Totals {
  cuda::atomic<int, cuda::thread_scope_device> count;
  cuda::std::atomic<unsigned long> bits;
  float highest, sum;
  int lowest;
};

__device__ cuda::std::optional<cuda::std::tuple<int, float>> halve(int value) {
  if (value % 2 != 0)
    return cuda::std::nullopt;
  return cuda::std::make_tuple(value / 2, value * 0.25f);
}

__global__ void gather(Totals *totals) {
  __shared__ cuda::atomic<int, cuda::thread_scope_block> evens;
  if (threadIdx.x == 0)
    evens = 0;
  __syncthreads();
  const cuda::std::array<cuda::std::int32_t, 2> offsets = {5, -7};
  const auto scaled = cuda::proclaim_return_type<int>([&](int x) { return x * offsets[1]; });
  if (const auto parts = halve(threadIdx.x)) {
    const auto [half, quarter] = *parts;
    ++evens;
    totals->bits |= 1UL << (half + 20);
    cuda::atomic_ref<float>(totals->highest).fetch_max(quarter, cuda::memory_order_relaxed);
    cuda::atomic_ref<float>(totals->sum) += cuda::maximum<>()(quarter, offsets[0]);
    cuda::atomic_ref<int>(totals->lowest).fetch_min(scaled(cuda::ceil_div(half, 4)));
  }
  __syncthreads();
  if (threadIdx.x == 0)
    totals->count.fetch_add(evens.load(cuda::std::memory_order_acquire));
}

__global__ void reverse_twice(const int *in, int *out) {
  __shared__ int tiles[2][kThreads];
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 1> state;
  const auto block = cooperative_groups::this_thread_block();
  if (threadIdx.x == 0)
    init(&barrier, kThreads);
  auto pipeline = cuda::make_pipeline(block, &state);
  cuda::memcpy_async(&tiles[0][threadIdx.x], in + threadIdx.x, sizeof(int), barrier);
  barrier.arrive_and_wait();
  int sum = tiles[0][kThreads - 1 - threadIdx.x];
  for (int round = 1; round < 3; ++round) {
    pipeline.producer_acquire();
    cuda::memcpy_async(block, tiles[1], in + round * kThreads,
                       cuda::aligned_size_t<4>(sizeof tiles[1]), pipeline);
    pipeline.producer_commit();
    pipeline.consumer_wait();
    sum += tiles[1][kThreads - 1 - threadIdx.x];
    pipeline.consumer_release();
  }
  out[threadIdx.x] = sum;
}

int main() {
  Totals *totals;
  cudaMallocManaged(&totals, sizeof *totals);
  totals->count = 100;
  totals->bits.store(1);
  totals->highest = totals->sum = 0;
  totals->lowest = cuda::std::numeric_limits<int>::max();
  gather<<<3, kThreads>>>(totals);
  cudaDeviceSynchronize();
  printf("count %d bits %lx highest %g sum %g lowest %d\n", totals->count-- - 1, totals->bits.load(),
         totals->highest, totals->sum, totals->lowest);

  int *numbers;
  cudaMallocManaged(&numbers, 4 * kThreads * sizeof(int));
  for (int i = 0; i < 3 * kThreads; ++i)
    numbers[i] = i;
  reverse_twice<<<1, kThreads>>>(numbers, numbers + 3 * kThreads);
  cudaDeviceSynchronize();
  printf("sums %d %d\n", numbers[3 * kThreads], numbers[4 * kThreads - 1]);
}
