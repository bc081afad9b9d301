// nvcc reads a template's body when it instantiates it, and is lenient about some spellings.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

struct Table;
template <class T> struct Reader {
  int first;
  __device__ Reader(const Table &table)
      : first(table.rows[0]) {}
  __device__ T last(const Table *table) const;
  __device__ void never(Table &table) { table.nothing(); }
};
template <class T> __device__ T Reader<T>::last(const Table *table) const {
  return table->rows[3] + first;
}
template <int Row> __global__ void copy_row(const Table *table, int *out) { *out = table->rows[Row]; }
struct Table {
  int rows[4];
};

template <class T> struct Scale {
  __device__ T twice(T x) const { return 2 * x; }
  __device__ static T half(T x) { return x / 2; }
  __device__ [[nodiscard]] static T same(T x) { return x; }
};
template <class S> __device__ int scale(const S &s, int x) {
  return s.template twice(x) + (&s)->template twice(1) + S::template half(x) + S::same(1);
}

template <int Count> __device__ int sum_to(int n) {
  int sum = 0;
#pragma unroll Count
  for (int i = 1; i <= n; ++i)
    sum += i;
#pragma unroll 0
  for (int i = 1; i <= n; ++i)
    sum += i;
  return sum;
}

__global__ void run(const Table *table, int *out) {
  __shared__ [[gnu::aligned(64)]] int spare[2];
  spare[threadIdx.x] = Reader<int>(*table).last(table);
  out[1] = spare[threadIdx.x];
  out[2] = scale(Scale<int>(), 10);
  out[3] = sum_to<-2>(4) + sum_to<2>(3);
}

int main() {
  Table *table;
  int *out;
  cudaMallocManaged(&table, sizeof *table);
  cudaMallocManaged(&out, 4 * sizeof *out);
  *table = {{3, 5, 7, 11}};
  copy_row<2><<<[] { int blocks = 2; return blocks - 1; }(), [&](int n) { return dim3{1u, unsigned(n)}; }(1)>>>(table, out);
  run<<<1, 1>>>(table, out);
  cudaDeviceSynchronize();
  printf("%d %d %d %d\n", out[0], out[1], out[2], out[3]);
}
