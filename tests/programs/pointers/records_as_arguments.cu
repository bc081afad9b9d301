// Records that OpenCL refuses as arguments arrive whole, whatever their size.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

struct Small {
  bool flags[2];
  const int *const source;
  union {
    bool is_set;
    unsigned char byte;
  } mode;
};

struct Large {
  short table[100];
  bool negate;
  Small small;
};

struct Many {
  const int *sources[40];
};

__global__ void small(int *out, const Small s, bool flag) {
  flag = !flag;
  out[0] = s.flags[0] * 1000 + s.flags[1] * 100 + s.source[1] * s.mode.is_set + flag;
}

__global__ void large(int *out, Large l, int i) {
  out[1] = (l.negate ? -1 : 1) * l.table[i] * *l.small.source;
}

__global__ void many(int *out, Many m) {
  out[2] = 0;
  for (const int *source : m.sources)
    out[2] += *source;
}

__global__ void redirected(int *out, Many m, int i) {
  __shared__ int cached;
  cached = 77;
  m.sources[i] = &cached;
  out[3] = *m.sources[1] * 100 + *m.sources[2];
}

int main() {
  int *data, *out, numbers[4] = {10, 20, 30, 40}, result[4];
  cudaMalloc(&data, sizeof numbers);
  cudaMalloc(&out, sizeof result);
  cudaMemcpy(data, numbers, sizeof numbers, cudaMemcpyHostToDevice);
  const Small s{{false, true}, data + 1, {true}};
  Large l{{}, true, s};
  l.table[99] = 6;
  Many m;
  for (int i = 0; i < 40; ++i)
    m.sources[i] = data + i % 4;
  small<<<1, 1>>>(out, s, false);
  large<<<1, 1>>>(out, l, 99);
  many<<<1, 1>>>(out, m);
  redirected<<<1, 1>>>(out, m, 1);
  cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
  printf("%d %d %d %d\n", result[0], result[1], result[2], result[3]);
}
