// The kernels of `cutocl devices --test`; checks.cpp has what each must give. The .cl file beside
// this is its translation, kept because a build of the runtime alone has no translator.
#include <cassert>
#include <cstdio>

__constant__ int weights[4] = {3, 5, 7, 11};
__device__ int bias = 100;

__device__ unsigned rank() { return threadIdx.y * blockDim.x + threadIdx.x; }

struct Pair {
  int low, high;
};

struct View {
  char tag;
  int *data;
  int size;
};

extern "C" {

__global__ void number_threads(unsigned *out) {
  unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  unsigned i = block * blockDim.x * blockDim.y + rank();
  out[i] = i + 1;
}

__global__ void weigh(int *data) { data[rank()] = data[rank()] * weights[rank() % 4] + bias; }

// Mesa 25 miscompiles a struct parameter that a loop assigns.
__global__ void fibonacci(int *out, Pair pair) {
  for (unsigned i = 0; i < rank(); ++i)
    pair = {pair.high, pair.low + pair.high};
  out[rank()] = pair.low;
}

// PoCL 7 moves the load past the second barrier.
__global__ void reverse(int *data) {
  __shared__ int cache[1024];
  cache[rank()] = data[rank()];
  __syncthreads();
  int opposite = cache[blockDim.x - 1 - rank()];
  __syncthreads();
  cache[rank()] = opposite;
  __syncthreads();
  data[rank()] = cache[rank()];
}

__global__ void reverse_many(int *data, int count) {
  extern __shared__ int cache[];
  for (int i = rank(); i < count; i += blockDim.x)
    cache[i] = data[i];
  __syncthreads();
  for (int i = rank(); i < count; i += blockDim.x)
    data[i] = cache[count - 1 - i];
}

// AMD's local pointers have four bytes, and CUDA's layout gives them eight.
__global__ void read_views(int *data) {
  __shared__ int cache[64];
  __shared__ View views[2];
  cache[rank()] = data[rank()];
  if (rank() < 2)
    views[rank()] = {'v', cache + 32 * rank(), 31 - (int)rank()};
  __syncthreads();
  View view = views[rank() % 2];
  data[rank()] = view.data[view.size] + view.tag + sizeof view;
}

__global__ void shuffle(long long *out) {
  int own = rank();
  out += 4 * own;
  out[0] = __shfl_sync(~0u, own, 5, 16);
  out[1] = __shfl_up_sync(~0u, own, 3);
  out[2] = __shfl_down_sync(~0u, own, 2);
  out[3] = __shfl_xor_sync(~0u, own * 0x100000001LL, 17);
}

__global__ void vote(unsigned *out) {
  unsigned own = rank();
  out += 4 * own;
  out[0] = __ballot_sync(~0u, own % 3 == 0);
  out[1] = __any_sync(~0u, own == 40) + 2 * __all_sync(~0u, own != 40);
  out[2] = __match_any_sync(~0u, own / 8);
  out[3] = __syncthreads_count(own % 5 == 0);
}

// Each warp takes its own number of turns, and half its lanes take no part.
__global__ void diverge(int *out) {
  int sum = rank();
  if (rank() % 32 < 16)
    for (unsigned turn = 0; turn <= rank() / 32; ++turn)
      sum += __shfl_xor_sync(0xffff, sum, 1 << turn);
  out[rank()] = sum;
}

// The block that ends last adds up what the others wrote.
__global__ void gather(volatile unsigned *data, unsigned *finished) {
  data[1 + blockIdx.x] = blockIdx.x + 1;
  __threadfence();
  if (atomicAdd(finished, 1) != gridDim.x - 1)
    return;
  __threadfence();
  unsigned sum = 0;
  for (unsigned block = 0; block < gridDim.x; ++block)
    sum += data[1 + block];
  data[0] = sum;
}

__global__ void count(unsigned *out) {
  __shared__ unsigned in_block;
  if (rank() == 0)
    in_block = 0;
  __syncthreads();
  atomicAdd(&in_block, 3);
  atomicMax(out + 1, blockIdx.x * blockDim.x + rank());
  atomicInc(out + 2, 999);
  __syncthreads();
  if (rank() == 0)
    atomicAdd(out, in_block);
}

__global__ void count_floats(float *out) { atomicAdd(out + rank() % 2, 0.5f); }

__global__ void count_longs(unsigned long long *out) {
  atomicAdd(out, 0xffffffffULL);
  atomicMax(out + 1, (unsigned long long)(blockIdx.x * blockDim.x + rank()) << 32);
}

__global__ void calculate_doubles(double *data) {
  data += 4 * rank();
  double x = data[0], y = data[1];
  data[0] = fma(x, y, x);
  data[1] = x / y;
  data[2] = sqrt(x) + y;
  data[3] = __double2float_ru(x);
}

__global__ void divide(float *data) {
  data += 2 * (blockIdx.x * blockDim.x + rank());
  float x = data[0], y = data[1];
  data[0] = x / y;
  data[1] = sqrtf(x);
}

__global__ void multiply(float *data, float factor) { data[rank()] *= factor; }

__global__ void calculate_functions(float *data) {
  data += 4 * rank();
  float x = data[0];
  data[0] = expf(x);
  data[1] = logf(x);
  data[2] = sinf(x);
  data[3] = powf(x, 1.5f);
}

// RDNA 3's cycle counter starts again after 2^20.
__global__ void watch_clock(long long *out, long long period) {
  long long start = clock64(), last = start, backwards = 0, reads = 0;
  for (; last - start < period && backwards == 0; ++reads) {
    long long now = clock64();
    backwards += now < last;
    last = now;
  }
  out[0] = last - start;
  out[1] = backwards;
  out[2] = reads;
}

__global__ void print(int number) { printf("%d %s %5.2f %llx\n", number, "text", 2.5f, 1ULL << 40); }

__global__ void insist(int number) { assert(number == 0); }
}
