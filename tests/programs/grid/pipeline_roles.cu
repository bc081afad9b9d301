// Pipelines whose producers and consumers are different threads, beside one in which all are both.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cooperative_groups.h>
#include <cstdio>
#include <cuda/pipeline>
namespace cg = cooperative_groups;

using Pipeline = cuda::pipeline<cuda::thread_scope_block>;
constexpr int kStages = 3, kWidth = 32, kBatches = 10, kThreads = 96, kBlocks = 2;
using State = cuda::pipeline_shared_state<cuda::thread_scope_block, kStages>;
__shared__ unsigned stages[kStages][kWidth];

__device__ void produce(Pipeline &pipeline, const unsigned *in, int batch, unsigned column) {
  pipeline.producer_acquire();
  if (column < kWidth)
    cuda::memcpy_async(&stages[batch % kStages][column], in + batch * kWidth + column,
                       cuda::aligned_size_t<4>(4), pipeline);
  pipeline.producer_commit();
}

__device__ void consume(Pipeline &pipeline, int batch, unsigned *out) {
  pipeline.consumer_wait();
  unsigned &own = out[blockIdx.x * kThreads + threadIdx.x];
  own = own * 7 + stages[batch % kStages][(threadIdx.x + batch + blockIdx.x) % kWidth];
  pipeline.consumer_release();
}

// Every third thread produces, so both roles are in each warp.
__global__ void by_role(const unsigned *in, unsigned *out) {
  __shared__ State state;
  const bool produces = threadIdx.x % 3 == 0;
  Pipeline pipeline =
      cuda::make_pipeline(cg::this_thread_block(), &state,
                          produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
  for (int batch = 0; batch < kBatches; ++batch)
    produces ? produce(pipeline, in, batch, threadIdx.x / 3) : consume(pipeline, batch, out);
}

__global__ void by_count(const unsigned *in, unsigned *out) {
  __shared__ State state;
  Pipeline pipeline = cuda::make_pipeline(cg::this_thread_block(), &state, size_t(kWidth));
  if (threadIdx.x < kWidth)
    for (int batch = 0; batch < kBatches; ++batch)
      produce(pipeline, in, batch, threadIdx.x);
  else
    for (int batch = 0; batch < kBatches; ++batch)
      consume(pipeline, batch, out);
}

template <class Group> __device__ void do_both(const Group &group, const unsigned *in, unsigned *out) {
  __shared__ State state;
  Pipeline pipeline = cuda::make_pipeline(group, &state);
  for (int batch = 0, ahead = 0; batch < kBatches; ++batch) {
    for (; ahead < kBatches && ahead < batch + kStages; ++ahead)
      produce(pipeline, in, ahead, group.thread_rank());
    consume(pipeline, batch, out);
  }
}

__global__ void whole_block(const unsigned *in, unsigned *out) {
  do_both(cg::this_thread_block(), in, out);
}

__global__ void one_warp(const unsigned *in, unsigned *out) {
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  if (warp.meta_group_rank() == 1)
    do_both(warp, in, out);
}

int main() {
  unsigned *in, *out;
  cudaMallocManaged(&in, kBatches * kWidth * sizeof(unsigned));
  cudaMallocManaged(&out, kBlocks * kThreads * sizeof(unsigned));
  for (int i = 0; i < kBatches * kWidth; ++i)
    in[i] = i * i % 251;
  for (auto *kernel : {by_role, by_count, whole_block, one_warp}) {
    memset(out, 0, kBlocks * kThreads * sizeof(unsigned));
    kernel<<<kBlocks, kThreads>>>(in, out);
    const cudaError_t status = cudaDeviceSynchronize();
    unsigned hash = 0;
    for (int i = 0; i < kBlocks * kThreads; ++i)
      hash = hash * 31 + out[i];
    printf("%u, %s\n", hash, cudaGetErrorName(status));
  }
}
