// Every operation works on a pointer whose space is chosen at run time.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
#include <initializer_list>

struct Item {
  char tag;
  short counts[3];
  float4 colour;
  int total;
};

__constant__ int fallback[4] = {100, 200, 300, 400};

__device__ int sum(const int *begin, const int *end) {
  int total = 0;
  while (begin < end)
    total += *begin++;
  return total;
}

__global__ void operate(int *out, Item *items, int which) {
  __shared__ Item shared[2];
  Item own[2];
  Item *p = which == 0 ? items : which == 1 ? shared : own;
  p[0] = Item{1, {2, 3, 4}, {0.5f, 1.5f, 2.5f, 3.5f}, 5};
  p[1] = *p;
  Item *q = p++;
  p->counts[which]++;
  p->colour.z *= 4;
  --q->tag;
  (p -= 1)->total <<= 3;
  out[0] = q[1].counts[0] * 100 + q[1].counts[1] * 10 + q[1].counts[2];
  out[1] = int(q[1].colour.z + q->colour.w * 2) + q->tag + q->total;
  out[2] = int(q + 2 - p) * 1000 + (p == shared) * 100 + (p == items) * 10 + (p == own);

  int *maybe = which == 1 ? nullptr : &shared[0].total;
  int *either = which == 0 ? out : maybe;
  out[3] = (either ? 1 : 0) + (either == nullptr ? 10 : 0);

  int numbers[4] = {1, 2, 3, 4};
  const int *source = which == 0 ? fallback : numbers;
  out[4] = sum(source + 1, source + 4);
}

// The parameter itself moves from global to shared memory.
__global__ void count(int *counter, int *out, bool in_shared) {
  __shared__ int own;
  own = 40;
  *counter = 70;
  if (in_shared)
    counter = &own;
  atomicAdd(counter, 2);
  *out = *counter;
}

int main() {
  int *out, result[5];
  Item *items;
  cudaMalloc(&out, sizeof result);
  cudaMalloc(&items, 2 * sizeof(Item));
  for (int which = 0; which < 3; ++which) {
    operate<<<1, 1>>>(out, items, which);
    cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
    printf("%d %d %d %d %d\n", result[0], result[1], result[2], result[3], result[4]);
  }
  for (bool in_shared : {false, true}) {
    count<<<1, 1>>>(out + 1, out, in_shared);
    cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
    printf("%d %d\n", result[0], result[1]);
  }
}
