// What a port spells as its author did: macros, sizeof, enumerators, range-for and vectors' operators.
// expected from: the same sums in Python
// route: edited
#include <cooperative_groups.h>
#include <cuda_fp16.h>

#include <cstdio>

#define PLACE(row, column) ((row)*width + (column))
#define AT(row, column) data[PLACE(row, column)]
#define LARGER(a, b) ((a) > (b) ? (a) : (b))

const int kWeights = 3;
enum Mode { kOff, kOn = 4 };

struct Pair {
  int first, second;
};

struct Span {
  __device__ Span(float *d, int s) : data(d), size(s) {}
  float *data;
  int size;
};

struct Direction {
  union {
    float x, r;
  };
  union {
    float y, g;
  };
};

__device__ float4 operator-(float4 a, float4 b) {
  return make_float4(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w);
}
__device__ float4 operator*(const float4 &a, float s) {
  return make_float4(a.x * s, a.y * s, a.z * s, a.w * s);
}
__device__ void operator+=(float4 &a, float4 b) {
  a.x += b.x;
  a.y += b.y;
  a.z += b.z;
  a.w += b.w;
}

template <Mode M, unsigned N> __device__ int pick(int x) { return x == M ? (N + 7) / 8 : N; }

__global__ void spell(float *data, int width, Direction direction) {
  float weights[kWeights] = {1, 2, 3};
  float sum = 0;
  for (float &weight : weights) weight *= 2;
  for (float weight : weights) sum += weight;
  for (int step : {1, 2, 4}) {
    if (step == 2) continue;
    sum += step;
  }
  const Span span(data, width);
  AT(threadIdx.x, 1) = threadIdx.x * 9.5f;
  AT(threadIdx.x, 0) = LARGER(sum, LARGER(AT(threadIdx.x, 1), 1.0f));
  AT(threadIdx.x, 2) = threadIdx.x - threadIdx.x % 3 + sizeof(Pair) + pick<kOn, 32>(span.size);
  sum = sum * 128 + 1.5f;
  float4 v = make_float4(__half2float(__float2half_rz(sum)), direction.g, direction.r, 4);
  v += v * 2.0f - v;
  AT(threadIdx.x, 3) = v.x + v.y * v.z + v.w;
}

__global__ void meet(unsigned *out) {
  __shared__ int scratch[32];
  scratch[threadIdx.x] = __shfl_xor_sync(~0u, threadIdx.x, 7);
  __syncthreads();
  if (threadIdx.x == 0)
    *out = cooperative_groups::this_thread_block().group_index().x + (unsigned)__popc(scratch[0]);
}

int main() {
  float *data;
  unsigned *count;
  cudaMallocManaged(&data, 16 * sizeof(float));
  cudaMallocManaged(&count, sizeof *count);
  spell<<<1, 4>>>(data, 4, {{3}, {5}});
  meet<<<1, 32>>>(count);
  cudaDeviceSynchronize();
  for (int i = 0; i < 16; ++i) printf("%g%c", data[i], i % 4 == 3 ? '\n' : ' ');
  printf("%u\n", *count);
}
