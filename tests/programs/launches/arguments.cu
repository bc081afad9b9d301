// Every way to name a child, and every kind of argument.
// expected from: nvcc 13.0 on an NVIDIA H200, a launch at a time; the source for the first, which faults there
// flags: -rdc=true --extended-lambda
#include <cstdio>

struct alignas(32) Wide {
  char tag;
  double weight;
  int *out;
  bool negate;
  short steps[3];
};

struct Counted {
  int value;
  __host__ __device__ Counted(int value) : value(value) {}
};

__device__ int table[4] = {5, 6, 7, 8};
__constant__ int bias = 1000;

__global__ void mixed(char c, Wide wide, bool flag, float3 v, short s, Counted counted) {
  const int sum = c + wide.tag + (int)wide.weight + wide.steps[2] + flag + (int)v.z + s;
  *wide.out = (wide.negate ? -sum : sum) * counted.value;
}

template <class T, int Step> __global__ void reverse(const T *in, int *out) {
  extern __shared__ char bytes[];
  T *cache = (T *)bytes;
  cache[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = cache[blockDim.x - 1 - threadIdx.x] * Step + bias;
}

template <int Depth> __global__ void descend(int *out) {
  *out = *out * 10 + Depth;
  if constexpr (Depth > 1)
    descend<Depth - 1><<<1, 1>>>(out);
}

template <class Body, class... Values> __global__ void apply(Body body, Values... values) {
  body(values...);
}

namespace shapes {
__global__ void set(int *out, int value = 41) { *out = value; }
__global__ void set(int *out, float value) { *out = 2 * value; }
static __global__ void nothing() { ++table[3]; }
}  // namespace shapes

__global__ void twice(int *out) { *out = 2; }
__global__ void thrice(int *out) { *out = 3; }
__device__ void (*choices[])(int *) = {twice, thrice};

__global__ void length(int *out, const char *text) {
  while (*text++)
    ++*out;
}

struct Spawner {
  int *out;
  __device__ void spawn(int value) const { shapes::set<<<1, 1>>>(out, value); }
};

template <void (*Kernel)(int *)> __device__ void start(int *out) { Kernel<<<1, 1>>>(out); }

#define SHAPE(threads) <<<1, threads>>>
#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)

__global__ void parent(int *out, int which) {
  mixed<<<1, 1>>>(1, Wide{2, 30.5, out, true, {0, 0, 400}}, true, make_float3(0, 0, 5000), 6, 2);
  reverse<int, 3><<<1, 4, 4 * sizeof(int)>>>(table, out + 1);
  descend<6> SHAPE(1)(out + 5);
  apply<<<1, 1>>>([=] __device__(int a, long long b) { out[6] = a * b + which; }, 6, 7LL);
  LAUNCH(shapes::set, out + 7);
  LAUNCH(shapes::set, out + 8, 1.5f);
  shapes::nothing<<<1, 1>>>();
  choices[which]<<<1, 1>>>(out + 9);
  void (*chosen)(int *) = which ? twice : thrice;
  chosen<<<1, 1>>>(out + 10);
  Spawner{out + 11}.spawn(77);
  start<thrice>(out + 12);
  length<<<1, 1>>>(out + 13, "seven..");

  struct Parameters {
    int *out;
    int value;
  };
  void (*set)(int *, int) = shapes::set;
  auto *buffer = (Parameters *)cudaGetParameterBuffer(8, sizeof(Parameters));
  *buffer = {out + 14, 123};
  cudaLaunchDevice((void *)set, buffer, dim3(1), dim3(1), 0, nullptr);
  printf("%s\n", __func__);
}

int main() {
  int *d, h[15], last[4];
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
  parent<<<1, 1>>>(d, 1);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  cudaMemcpyFromSymbol(last, table, sizeof last);
  for (int value : h)
    printf("%d ", value);
  printf("%d\n", last[3]);
}
