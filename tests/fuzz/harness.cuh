// What every generated program starts with. Without __CUDACC__, threads run one after another.
#include <cstdio>
#include <cstring>

constexpr int kThreads = 4;

#ifndef __CUDACC__
#define __global__
#define __device__
#define __constant__
#define __shared__ static
static struct {
  unsigned x;
} threadIdx;
#endif

struct Inner {
  int low : 5;
  unsigned high : 9;
  unsigned wide;
};

struct Cell {
#define DECLARE(type, name) type name;
  FIELDS(DECLARE)
  int items[4];
  Inner inner;
  float real;
};

struct View {
  int *data;
  Cell *cell;
  __device__ int &operator[](int i) const { return data[i]; }
  __device__ int *begin() const { return data; }
  __device__ int *end() const { return data + 4; }
};

__constant__ int weights[4] = {3, -1, 4, -15};
__device__ const int primes[4] = {2, 3, 5, 7};
__device__ Cell store[kThreads][2];

__device__ unsigned long long mix(unsigned long long hash, unsigned long long value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15ull + 1;
  return hash ^ hash >> 29;
}

__device__ unsigned total(const int *p) {
  unsigned sum = 0;
  for (const int *end = p + 4; p < end;)
    sum = sum * 31 + *p++;
  return sum;
}

__device__ void fill(int *p, unsigned value) {
  for (int *q = p + 4; q != p;)
    *--q = value = value * 5 + 1;
}

__device__ void seed(Cell *pair, unsigned salt) {
  for (Cell *cell = pair; cell != pair + 2; ++cell) {
#define SEED(type, name) cell->name = (type)(salt = mix(salt, 1));
    FIELDS(SEED)
    fill(cell->items, salt);
    cell->inner = {int(salt % 16), salt % 512, salt};
    cell->real = short(salt) * 0.5f;
  }
}

__device__ unsigned long long digest(unsigned long long hash, const Cell *pair) {
  for (int i = 0; i < 2; ++i) {
    const Cell &cell = pair[i];
#define DIGEST(type, name) hash = mix(hash, cell.name);
    FIELDS(DIGEST)
    hash = mix(mix(hash, total(cell.items)), (long long)(cell.real * 64));
    hash = mix(mix(mix(hash, cell.inner.low), cell.inner.high), cell.inner.wide);
  }
  return hash;
}

template <class T> __device__ T bounded(T x) { return x > -65536 && x < 65536 ? x : T(1.5); }
template <class T> __device__ T pick(bool first, T a, T b) { return first ? a : b; }
template <class T> __device__ void copy_bytes(T &to, const T &from) {
  memcpy(&to, &from, sizeof to);
}
__device__ int *through_void(void *p) { return static_cast<int *>(p); }

template <class T> __device__ void exchange(T &a, T &b) {
  T kept = a;
  a = b;
  b = kept;
}

template <class F> __device__ void twice(F action) {
  action(0);
  action(1);
}

static void report(const char *name, const unsigned long long *out) {
  printf("%s", name);
  for (int t = 0; t < kThreads; ++t)
    printf(" %016llx", out[t]);
  printf("\n");
}

#ifdef __CUDACC__
#define RUN(kernel)                                                                                \
  {                                                                                                \
    unsigned long long *out, result[kThreads] = {};                                                \
    Cell *pool;                                                                                    \
    cudaDeviceSetLimit(cudaLimitStackSize, 4096); \
    cudaMalloc(&out, sizeof result);                                                               \
    cudaMalloc(&pool, 2 * kThreads * sizeof(Cell));                                                \
    kernel<<<1, kThreads>>>(out, pool, 12345);                                                     \
    cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);                                \
    report(#kernel, result);                                                                       \
    cudaFree(out);                                                                                 \
    cudaFree(pool);                                                                                \
  }
#else
#define RUN(kernel)                                                                                \
  {                                                                                                \
    unsigned long long result[kThreads];                                                           \
    Cell pool[2 * kThreads];                                                                       \
    for (threadIdx.x = 0; threadIdx.x < kThreads; ++threadIdx.x)                                   \
      kernel(result, pool, 12345);                                                                 \
    report(#kernel, result);                                                                       \
  }
#endif
