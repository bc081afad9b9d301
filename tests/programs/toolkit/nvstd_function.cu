// nvstd::function holds functions and closures, small or large, on either side.
// expected from: the definitions; nvcc 13.0 compiles it
#include <cstdio>
#include <nvfunctional>

__host__ __device__ int twice(int x) { return 2 * x; }

__host__ __device__ int fold(const nvstd::function<int(int)> &f) { return f ? f(1) + f(2) : -1; }

__host__ __device__ void use(int *out) {
  int calls = 0, table[20];
  for (int i = 0; i < 20; ++i)
    table[i] = i * out[0];
  nvstd::function<int(int)> f, g = [&calls, out](int x) { return ++calls, x + out[0]; };
  out[1] = fold(f);
  f = twice;
  out[2] = fold(f);
  f.swap(g);
  out[3] = fold(f) + fold(g);
  g = [table](int x) { return table[x]; };
  f = g;
  g = nullptr;
  out[4] = fold(f) + (g == nullptr);
  out[5] = calls;
}

__global__ void run(int *out) { use(out); }

int main() {
  int *out;
  cudaMallocManaged(&out, 12 * sizeof(int));
  out[0] = out[6] = 10;
  use(out + 6);
  run<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  for (const int *row : {out, out + 6})
    printf("%d %d %d %d %d\n", row[1], row[2], row[3], row[4], row[5]);
}
