// flags: -arch=sm_90
// expected from: nvcc 13.0 on an NVIDIA GPU
// Minima and maxima of all pairs of 0, -0, 2, a quiet NaN, a signalling one and a negative one.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <cuda/functional>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

constexpr int kCount = 6, kPairs = kCount * kCount, kMost = 16;

#define PTX(name, T, text, letter)                                  \
  __device__ T name(T a, T b) {                                     \
    asm(text " %0, %0, %1;" : "+" letter(a) : letter(b));           \
    return a;                                                       \
  }
PTX(ptx_min, float, "min.f32", "f")
PTX(ptx_max, float, "max.ftz.f32", "f")
PTX(ptx_min, double, "min.f64", "d")
PTX(ptx_max, double, "max.f64", "d")

// CUDA 13.0's are plain comparisons, and later ones are fmin and fmax.
#if CCCL_VERSION >= 3001000
#define MINIMUM(T, a, b) (a < b ? a : b)
#define MAXIMUM(a, b) (a < b ? b : a)
#else
#define MINIMUM(T, a, b) cuda::minimum<T>()(a, b)
#define MAXIMUM(a, b) cuda::maximum<>()(a, b)
#endif

template <class T> __global__ void reals(const T *operands, T (*results)[kMost]) {
  const T a = operands[threadIdx.x / kCount % kCount], b = operands[threadIdx.x % kCount];
  T least = threadIdx.x % 8 == 5 ? b : operands[0], greatest = threadIdx.x % 8 == 4 ? b : operands[1];
  for (int offset = 4; offset > 0; offset /= 2) least = min(least, __shfl_xor_sync(~0u, least, offset));
  for (int offset = 4; offset > 0; offset /= 2) greatest = fmax(greatest, __shfl_xor_sync(~0u, greatest, offset));
  const T all[kMost] = {min(a, b), max(a, b), fmin(a, b), fmax(a, b), fminf(a, b), fmaxf(a, b),
                        ptx_min(a, b), ptx_max(a, b), MINIMUM(T, a, b), MAXIMUM(a, b),
                        max(a, T(0)), max(T(0), a), min(a, T(0)), __saturatef(a), least, greatest};
  if (threadIdx.x < kPairs)
    for (int i = 0; i < kMost; ++i) results[threadIdx.x][i] = all[i];
}

template <class Pair> __host__ __device__ void choose(Pair a, Pair b, Pair *results) {
  results[0] = __hmin2(a, b);
  results[1] = __hmax2(a, b);
  results[2] = Pair(__hmin(a.x, b.x), __hmax(a.x, b.x));
  results[3] = __hmin2_nan(a, b);
  results[4] = __hmax2_nan(a, b);
}

template <class Pair> __global__ void shorts(const Pair *operands, Pair (*results)[kMost]) {
  choose(operands[threadIdx.x / kCount], operands[threadIdx.x % kCount], results[threadIdx.x]);
}

template <class T> struct Table {
  template <class Bits> explicit Table(std::initializer_list<Bits> bits) {
    cudaMallocManaged(&operands, kCount * sizeof(T));
    cudaMallocManaged(&results, kPairs * sizeof *results);
    std::memcpy((void *)operands, bits.begin(), kCount * sizeof(T));
  }
  T *operands, (*results)[kMost];
};

template <class T> static void show_reals(const Table<T> &table) {
  reals<<<1, 64>>>(table.operands, table.results);
  cudaDeviceSynchronize();
  for (int row = 0; row < kMost; ++row)
    for (int i = 0; i < kPairs; ++i) {
      const T result = table.results[i][row];
      std::printf("%g%c", std::isnan(result) ? NAN : result, i + 1 < kPairs ? ' ' : '\n');
    }
}

// NVIDIA's host code for the bfloat16 _nan forms does not order the zeros, so they are left out.
template <class Pair> static void show_shorts(const Table<Pair> &table, int rows_on_host) {
  shorts<<<1, kPairs>>>(table.operands, table.results);
  cudaDeviceSynchronize();
  int differences = 0;
  for (int row = 0; row < 5; ++row)
    for (int i = 0; i < kPairs; ++i) {
      Pair on_host[5];
      choose(table.operands[i / kCount], table.operands[i % kCount], on_host);
      unsigned bits;
      std::memcpy(&bits, &table.results[i][row], sizeof bits);
      differences += row < rows_on_host && std::memcmp(&bits, &on_host[row], sizeof bits) != 0;
      std::printf("%x%c", bits, i + 1 < kPairs ? ' ' : '\n');
    }
  std::printf("%d differ on the host\n", differences);
}

int main() {
  show_reals(Table<float>({0u, 1u << 31, 1u << 30, 0x7fc00001u, 0x7f800002u, 0xffc00003u}));
  show_reals(Table<double>({0ull, 1ull << 63, 1ull << 62, 0x7ff8ull << 48, (0x7ffull << 52) + 2, 0xfff8ull << 48}));
  show_shorts(Table<__half2>({0x80000000u, 0x8000u, 0x7c024000u, 0x40007e01u, 0x7c02u, 0x8000fe03u}), 5);
  show_shorts(Table<__nv_bfloat162>({0x80000000u, 0x8000u, 0x7f824000u, 0x40007fc1u, 0x7f82u, 0x8000ffc3u}), 3);
}
